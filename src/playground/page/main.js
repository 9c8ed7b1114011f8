// Starts the playground, and ties the buttons at its top to the mode that is on show.

/** @type {Map<string, Workspace>} */
const workspaces = new Map();

const chooser = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));

function currentWorkspace() {
  return workspaces.get(session.mode) ?? [...workspaces.values()][0];
}

/** @param {Workspace} space */
function showWorkspace(space) {
  session.mode = space.mode.name;
  saveSession();
  for (const other of workspaces.values()) {
    other.element.hidden = other !== space;
    byId(`show-${other.mode.name}`).ariaCurrent = String(other === space);
  }
  for (const control of document.querySelectorAll("[data-mode]"))
    control.toggleAttribute("hidden", control.getAttribute("data-mode") !== session.mode);
  for (const choice of C_CHOICES) chooser(choice).value = session[choice];
  if (space.isStale && !space.updating) space.update();
}

function connectControls() {
  const actions = { open: showOpen, quiz: showQuestions, check: showCheck, link: showLink, download: showDownload, about: showAbout };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action(currentWorkspace()));
  replace(chooser("level"), LEVELS.map((value) => html("option", [`-O${value}`], { value })));
  replace(chooser("machine"), Object.entries(machines()).map(([value, { title }]) => html("option", [title], { value })));
  for (const choice of C_CHOICES) {
    chooser(choice).addEventListener("change", () => {
      session[choice] = chooser(choice).value;
      saveSession();
      currentWorkspace().update();
    });
  }
  byId("show-editor").addEventListener("click", () => {
    byId("show-editor").ariaPressed = String(!document.body.classList.toggle("without-editor"));
  });
  byId("about").before(themeButton());
  new MutationObserver(() => workspaces.forEach((space) => space.passOnTheme()))
    .observe(document.documentElement, { attributeFilter: ["data-theme"] });
}

function acceptDroppedFiles() {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openFile(file);
  });
}

async function start() {
  document.title = "lrcc playground";
  await unpackArchive();
  for (const mode of [GRAMMAR_MODE, PATTERN_MODE, C_MODE]) {
    const space = new Workspace(mode);
    workspaces.set(mode.name, space);
    byId("modes").append(button([mode.title], () => showWorkspace(space), { id: `show-${mode.name}` }));
    document.body.append(space.element);
  }
  connectControls();
  acceptDroppedFiles();
  startPage(() => {}, followLink);
  await followLink();
  showWorkspace(currentWorkspace());
}

addEventListener("DOMContentLoaded", () => start().catch((error) => {
  showNotice(`The playground cannot start. The file may be damaged, or the browser too old. (${error})`);
}));
