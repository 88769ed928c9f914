// The page of one game.

start(async () => new Player().load(await unpackJSON("game")));
