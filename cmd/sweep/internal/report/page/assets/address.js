// The page's address holds its whole view: #SECTION?cell=17&game=3&step=40, and so on.
// A view is a URLSearchParams, which each part of the page reads and adds to.

// readAddress also takes the short forms #cell-17 and #cell-17-game-3.
function readAddress(hash = location.hash) {
  const [section, ...query] = hash.slice(1).split("?");
  const [, cell, game] = section.match(/^cell-(\d+)(?:-game-(\d+))?$/) ?? [];
  if (game) return { section: "watch", view: new URLSearchParams({ cell, game }) };
  if (cell) return { section: "cell", view: new URLSearchParams({ cell }) };
  return { section, view: new URLSearchParams(query.join("?")) };
}

const addressOf = (section, view) => `#${section}?${view}`;

let amendment = null; // the address that is waiting to be set, and its timer

function dropAmendment() {
  clearTimeout(amendment?.timer);
  amendment = null;
}

// pushAddress makes a step that Back returns from.
function pushAddress(address) {
  dropAmendment();
  if (address !== location.hash) history.pushState("visited", "", address);
}

// amendAddress is for changes that come in quick runs, such as typing or the steps of a
// game. It sets the latest three times a second, since browsers limit how often an address may change.
function amendAddress(address) {
  const amend = () => {
    history.replaceState("visited", "", amendment.address);
    amendment = null;
  };
  amendment = { address, timer: amendment?.timer ?? setTimeout(amend, 333) };
}

addEventListener("hashchange", dropAmendment);

// wholeNumber reads a number that counts from 1, and gives 1 for anything else.
const wholeNumber = (text) => Math.max(1, Math.floor(Number(text)) || 1);
