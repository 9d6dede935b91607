"""Words of translated grade files, in lower case. Column titles have no spaces or punctuation."""

# Moodle
EMAIL = "mail|courri|corre|e-?post|sähköposti|почт|メール|邮|郵|البريد"  # a pattern
GROUP = (
    *("group", "gruppe", "groupe", "grupo", "gruppo", "grupp", "grup", "groep", "grupa", "ryhmä"),
    *("skupina", "csoport", "группа", "група", "ομάδα", "グループ", "群组", "小组", "群組", "그룹"),
    *("مجموعة", "المجموعة", "קבוצה", "kelompok", "nhóm"),
)
NO = (
    *("no", "nein", "non", "não", "nee", "nej", "nei", "ei", "nie", "ne", "nē", "nem", "nu", "ez"),
    *("hayır", "нет", "ні", "не", "όχι", "לא", "لا", "خیر", "いいえ", "否", "아니오", "아니요"),
    *("tidak", "không", "ไม่", "ไม่ใช่", "नहीं"),
)

# Blackboard
USERNAME = (
    *("username", "nomedousuário", "nomedeusuário", "nomedeutilizador", "nombredeusuario"),
    *("benutzername", "nomdutilisateur", "gebruikersnaam", "nomeutente"),
)
STUDENT_ID = (
    *("studentid", "iddoaluno", "códigodoaluno", "iddeestudiante", "iddelestudiante"),
    *("iddealumno", "teilnehmerid", "codeétudiant", "studentnummer"),
)
NAME_PARTS = (  # given names first
    *("firstname", "nome", "nombre", "vorname", "prénom", "voornaam"),
    *("lastname", "sobrenome", "apellidos", "apellido", "nachname", "nom", "achternaam", "cognome"),
)
SCORE = ("score", "pontuação", "puntuación", "puntaje", "punktzahl", "punteggio")
TEXT = ("text", "texto", "texte", "tekst", "testo")

EXCUSED = (
    *("ex", "excused", "exempt", "exempted", "isento", "exento", "befreit", "exempté"),
    *("dispensé", "vrijgesteld", "esente"),
)
