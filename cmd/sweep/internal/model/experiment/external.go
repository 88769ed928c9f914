package experiment

// UnnamedPolicy plays each side of an external game that lists no policies.
const UnnamedPolicy = "default"
