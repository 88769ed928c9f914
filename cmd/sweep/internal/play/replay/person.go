package replay

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A Person plays one side of one game at a terminal.
type Person struct {
	ctx   context.Context
	out   io.Writer
	side  int
	lines <-chan string
	whole string // the latest board, with nothing hidden
}

var errQuit = errors.New("quit")

// NewPerson reads in on a goroutine, so that ctx can end a wait for a line. That
// goroutine ends with the input, or at its first line after ctx ends.
func NewPerson(ctx context.Context, in io.Reader, out io.Writer, side int) *Person {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	return &Person{ctx: ctx, out: out, side: side, lines: lines}
}

// Watch tells the person what their side sees of a frame.
func (p *Person) Watch(f sim.Frame) {
	if f.Show == nil {
		return
	}
	fmt.Fprint(p.out, words.Lines(f.Show(p.side).Caption))
	if board := f.Show(sim.Everyone).Text; board != "" {
		p.whole = board
	}
}

// Move is a sim.Remote. It asks until it gets a legal move.
func (p *Person) Move(turn *sim.Turn) (json.RawMessage, error) {
	prompt := turn.Prompt()
	question := prompt[strings.LastIndex(strings.TrimRight(prompt, "\n"), "\n")+1:]
	for fmt.Fprint(p.out, "\n"+prompt); ; fmt.Fprint(p.out, question) {
		var line string
		var open bool
		select {
		case line, open = <-p.lines:
		case <-p.ctx.Done():
			return nil, context.Cause(p.ctx)
		}
		switch word := strings.ToLower(strings.TrimSpace(line)); {
		case !open || word == "q" || word == "quit":
			return nil, errQuit
		case word == "p" || word == "peek":
			fmt.Fprint(p.out, "\n"+words.Lines(cmp.Or(p.whole, "There is nothing more to see yet.")))
		default:
			move, err := turn.Parse(line)
			if err == nil {
				return move, nil
			}
			fmt.Fprint(p.out, words.Lines("Try again: "+err.Error()))
		}
	}
}

// Finish shows how the game ended. Quitting is no error.
func (p *Person) Finish(end func() sim.Frame, err error) error {
	switch {
	case errors.Is(err, errQuit):
		_, err = fmt.Fprintln(p.out, "\nYou left the game.")
	case err == nil:
		_, err = fmt.Fprint(p.out, "\n"+words.Lines(p.whole)+words.Lines(end().Show(p.side).Caption))
	}
	return err
}
