package study

// Apply names the [Switch] with which the driver writes an answer's Changes into the user's
// sheets, once its Check has passed.
const Apply = "apply"
