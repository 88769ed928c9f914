package words

import "fmt"

// A Level says how much a line that is no part of an answer matters to the user.
type Level int

const (
	Progress Level = iota // what is being done
	Note                  // what the user may want to change
	Warning               // what puts a result at risk
)

// Line returns text as a terminal shows it at this level.
func (l Level) Line(text string) string {
	return [...]string{Progress: "", Note: "note: ", Warning: "warning: "}[l] + text
}

// A Notify gets the lines that the user should see besides an answer. It may be called from
// any goroutine. The methods of a nil Notify do nothing.
type Notify func(level Level, text string)

// Tell passes on some lines.
func (n Notify) Tell(level Level, lines ...string) {
	if n == nil {
		return
	}
	for _, line := range lines {
		n(level, line)
	}
}

// Progressf tells what is being done.
func (n Notify) Progressf(format string, args ...any) { n.Tell(Progress, fmt.Sprintf(format, args...)) }

// Notef tells of something that the user may want to change.
func (n Notify) Notef(format string, args ...any) { n.Tell(Note, fmt.Sprintf(format, args...)) }

// Warnf tells of something that puts a result at risk.
func (n Notify) Warnf(format string, args ...any) { n.Tell(Warning, fmt.Sprintf(format, args...)) }
