package words

import (
	"regexp"
	"strconv"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\pL\pN_./:,+@%-][\pL\pN_./:,=+@%-]*$`)

// Shell joins words into a command that a POSIX shell splits back into them.
func Shell(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Path returns a path that no command will take for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// Replay returns the command that shows a game of the cell with this number.
func Replay(dir string, cell int, game int64) string {
	return Shell("sweep", "replay", Path(dir), "--cell", strconv.Itoa(cell), "--game", strconv.FormatInt(game, 10))
}
