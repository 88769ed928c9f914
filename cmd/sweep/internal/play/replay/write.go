package replay

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// WriteJSON writes the transcript, an event to a line.
func (g *Game) WriteJSON(ctx context.Context, w io.Writer) error {
	encoder := json.NewEncoder(w)
	return g.playUntil(ctx, func(f sim.Frame) error {
		if f.Event == nil {
			return nil
		}
		return encoder.Encode(f.Event)
	})
}

// WriteText writes each board in turn, waiting for delay between them. With
// redraw, each replaces the last on the screen.
func (g *Game) WriteText(ctx context.Context, w io.Writer, delay time.Duration, redraw bool) error {
	heading := words.Printable(g.Heading())
	if _, err := fmt.Fprintln(w, heading); err != nil {
		return err
	}
	return g.playUntil(ctx, func(f sim.Frame) error {
		if f.Show == nil {
			return nil
		}
		picture, start := f.Show(g.Viewer), ""
		if picture.Caption == "" && picture.Text == "" {
			return nil
		}
		if redraw && picture.Text != "" {
			start = "\x1b[H\x1b[2J" + heading + "\n"
		}
		if _, err := io.WriteString(w, start+"\n"+words.Lines(picture.Caption)+words.Lines(picture.Text)); err != nil {
			return err
		}
		if delay > 0 && picture.Text != "" {
			select {
			case <-time.After(delay):
			case <-ctx.Done():
			}
		}
		return nil
	})
}
