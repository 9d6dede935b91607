"""Step 6: the decision goes out, as pages, spreadsheets and the upload file."""
