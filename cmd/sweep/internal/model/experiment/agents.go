package experiment

// Nobody is the agent that leaves a seat empty.
const Nobody = "none"
