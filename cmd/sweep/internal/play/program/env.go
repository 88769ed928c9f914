package program

import (
	"bytes"
	"io"

	"sweep/cmd/sweep/internal/model/experiment"
)

// copyHidden copies what a program writes, through [Env.Hide], until there is no more.
func copyHidden(e experiment.Env, to io.Writer, from io.Reader) {
	if e.Names == nil {
		_, _ = io.Copy(to, from) // fails only once the pipe is closed
		return
	}
	var held []byte // the start of a line, in which a value may be about to end
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		held = append(held, buffer[:n]...)
		whole := bytes.LastIndexAny(held, "\r\n") + 1
		if err != nil || len(held) > maxLine {
			whole = len(held)
		}
		_, _ = io.WriteString(to, e.Hide(string(held[:whole])))
		held = append(held[:0], held[whole:]...)
		if err != nil {
			return
		}
	}
}
