// Reading the data that blocks.go writes.

function unpack(name) {
  const text = atob(byId(`data-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")));
}

const unpackJSON = (name) => unpack(name).json();

const unpackBytes = async (name) => new Uint8Array(await unpack(name).arrayBuffer());
