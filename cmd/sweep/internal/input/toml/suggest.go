package toml

import (
	"strconv"
	"strings"

	"sweep/sim"
)

// Unquote returns the end of a message about text that was meant as a number, a
// truth value or a list; otherwise "".
func Unquote(v sim.Value) string {
	if v.Kind() != sim.KindText {
		return ""
	}
	text := v.String()
	if advice := numberAdvice(text); advice != "" {
		return " (" + advice + ")"
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil || text == "true" || text == "false" {
		return ", without quotes"
	}
	if strings.Contains(text, ",") {
		return ", or a list in brackets such as [1, 2]"
	}
	return ""
}
