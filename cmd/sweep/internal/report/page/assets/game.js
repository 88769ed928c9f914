// The page of one game.

start(async () => {
  const transcript = await unpackJSON("game");
  const player = new Player((step) => amendAddress(addressOf("watch", new URLSearchParams({ step }))));
  const restore = () => player.load(transcript, wholeNumber(readAddress().view.get("step")));
  addEventListener("hashchange", restore);
  restore();
  byId("watch").focus({ preventScroll: true }); // so that the keys work at once
});
