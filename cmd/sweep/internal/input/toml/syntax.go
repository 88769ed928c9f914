package toml

import (
	"errors"
	"strings"

	"github.com/BurntSushi/toml"
)

// cures go with the decoder's complaints about what people commonly type or paste.
var cures = [][2]string{
	{`'\u00a0'`, "that is a no-break space; type a plain one"},
	{"'0x0d'", "save the file with LF or CRLF line endings"},
	{"'`'", "remove the Markdown fence around the file"},
	{"expected value but found", `text needs straight quotes, as in "textbook"; true and false are lower case`},
	{"leading zeroes", "thousands are written 1_000"},
	{"hexadecimal digits after", backslashCure},
	{"invalid escape", backslashCure},
}

const backslashCure = `put a path with backslashes in single quotes, as in 'C:\bots\mine.exe'`

// syntaxError adds the place to the decoder's complaint, and the cure if one is known.
func syntaxError(text string, err error, place func(line int) string) error {
	var syntax toml.ParseError
	if !errors.As(err, &syntax) {
		return errorAt(place(0), "", err)
	}
	line, message := syntax.Position.Line, syntax.Message
	if lines := strings.Split(text, "\n"); line >= 1 && line <= len(lines) {
		if advice := lineAdvice(lines[line-1]); advice != "" {
			return errorAt(place(line), syntax.LastKey, errors.New("this cannot be read; "+advice))
		}
	}
	for _, cure := range cures {
		if strings.Contains(message, cure[0]) {
			message += " (" + cure[1] + ")"
			break
		}
	}
	return errorAt(place(line), syntax.LastKey, errors.New(message))
}
