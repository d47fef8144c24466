// What leaves the page and what comes into it: texts to copy, databases, and files to import.

const HANDOUTS = {
  link: ["A link to this scenario", "It holds every step and text, so whoever has it can read them."],
  python: ["As Python", "It prints the numbers that you see here."],
  opening: ["Open the file in Python", "With the simulated clock, it gives the numbers that you see here."],
};

function saveFile({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function handOut({ kind, text }, dialog) {
  const isLink = kind === "link";
  const box = dialog.querySelector("textarea");
  const hint = dialog.querySelector(".hint");
  const [title, about] = HANDOUTS[kind];
  dialog.querySelector("h2").textContent = title;
  box.value = isLink ? new URL(FRAGMENT + text, location).href : text;
  box.rows = isLink ? 4 : Math.min(text.split("\n").length + 1, 16);
  hint.textContent = about;
  dialog.showModal();
  box.setSelectionRange(0, 0);
  box.scrollTop = 0;
  try {
    await navigator.clipboard.writeText(box.value);
    hint.textContent = `Copied. ${about}`;
  } catch {
    box.select();
    hint.textContent = `Copy it from here. ${about}`;
  }
}

async function uploadRequest(input) {
  const [file] = input.files;
  const request = { action: input.dataset.for, name: file.name, size: String(file.size) };
  if (file.size <= Number(input.dataset.most)) {
    const reader = new FileReader();
    reader.readAsDataURL(file);
    await new Promise((resolve) => (reader.onloadend = resolve));
    request.content = reader.result?.split("base64,").at(-1) ?? "";
  }
  input.value = ""; // so that the same file can be chosen again
  return request;
}
