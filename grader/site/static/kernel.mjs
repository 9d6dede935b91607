// Starts a lesson's Python early, and notices when it is stuck. `app` is JupyterLab.

const STUCK_AFTER_MS = 8000;

export async function until(holds) {
  while (!(await holds())) await new Promise((resolve) => setTimeout(resolve, 20));
}

/**
 * JupyterLab would draw the notebook first, and start Python afterwards. A notebook joins a
 * session that has its path, so this one is started while the page is still being drawn.
 */
export async function startEarly({ serviceManager, shell, started }, path) {
  if (!path?.endsWith(".ipynb")) return;
  const panel = () => [...shell.widgets("main")].find((widget) => widget.context?.path === path);
  const isTooLate = () => panel()?.context.isReady;
  // A kernel that starts before JupyterLite's service worker cannot see the lesson's files.
  const hasFiles = async () => (await navigator.serviceWorker.getRegistration())?.active;
  await started;
  await serviceManager.contents.get(path, { content: false });
  await until(() => isTooLate() || hasFiles());
  if (isTooLate()) return;
  const session = await serviceManager.sessions.startNew(
    { path, name: path.split("/").pop(), type: "notebook", kernel: { name: "python" } },
    { kernelConnectionOptions: { handleComms: false } }, // an explorer's messages are not for us
  );
  await session.kernel.info;
  const joined = panel()?.sessionContext.session;
  if (joined && joined.id !== session.id) await session.shutdown();
  session.dispose();
}

/**
 * Run All goes on past a cell tagged `raises-exception`, such as a check, as it does on a desktop.
 * JupyterLite ignores `stop_on_error`: it drops the waiting cells after any error but an interrupt.
 */
export function honourStopOnError({ serviceManager }) {
  serviceManager.kernels._kernelAPIClient.changed.connect((_, { newValue: kernel }) => {
    if (!kernel) return;
    const send = kernel._sendMessage;
    kernel._sendMessage = (message) => {
      const isReply = message.header.msg_type === "execute_reply";
      if (isReply && kernel.parent.content.stop_on_error === false) {
        message.metadata = { ...message.metadata, cause: "interrupt" };
      }
      send(message);
    };
  });
}

/**
 * Tells `show` whether the notebook in front is stuck: a cell has run for long, or the learner has
 * pressed Interrupt, which cannot reach Python on a static host.
 */
export function watchForStuck({ commands }, inFront, show) {
  const stuckFrom = new WeakMap(); // by kernel, for as long as it stays busy
  const kernelInFront = () => inFront()?.sessionContext.session?.kernel;
  const forget = (kernel) => stuckFrom.delete(kernel);
  const isBusy = (kernel) => kernel?.status === "busy" && !kernel.hasPendingInput;

  function look() {
    const kernel = kernelInFront();
    if (!isBusy(kernel)) return show(false);
    kernel.statusChanged.connect(forget);
    if (!stuckFrom.has(kernel)) stuckFrom.set(kernel, Date.now() + STUCK_AFTER_MS);
    show(Date.now() >= stuckFrom.get(kernel));
  }

  commands.commandExecuted.connect((_, { id }) => {
    if (id !== "notebook:interrupt-kernel" || !isBusy(kernelInFront())) return;
    stuckFrom.set(kernelInFront(), 0);
    look();
  });
  setInterval(look, 500);
}
