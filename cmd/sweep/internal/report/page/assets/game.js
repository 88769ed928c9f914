// The page of one game.

start(async () => {
  new Player().load(await unpackJSON("game"));
  byId("slider").focus({ preventScroll: true, focusVisible: false }); // so that the keys work at once
});
