package turn

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/sim"
)

// An event is a line of a transcript.
type event[M comparable] struct {
	Event string `json:"event"`
	Side  string `json:"side,omitempty"`
	Move  *M     `json:"move,omitempty"`
}

func (t *table[S, V, M]) startFrame() sim.Frame {
	return sim.Frame{
		Event: event[M]{Event: "start"},
		Show:  func(viewer int) sim.Picture { return t.picture(viewer, "The game starts.") },
	}
}

func (t *table[S, V, M]) moveFrame(side int, move M) sim.Frame {
	name := t.rules.Sides[side].Name
	return sim.Frame{
		Event: event[M]{Event: "move", Side: name, Move: &move},
		Show: func(viewer int) sim.Picture {
			// Where anything is hidden, a move may be too: only the view can tell.
			if t.rules.View != nil && viewer != sim.Everyone && viewer != side {
				return t.picture(viewer, name+" moves.")
			}
			return t.picture(viewer, fmt.Sprintf("%s plays %s.", name, textOf(&move)))
		},
	}
}

// picture shows the game as a viewer knows it. Where things are hidden, Everyone
// is shown each side's view in turn.
func (t *table[S, V, M]) picture(viewer int, caption string) sim.Picture {
	var picture sim.Picture
	if viewer != sim.Everyone || t.rules.View == nil {
		picture = t.seenBy(viewer)
	} else {
		for i, side := range t.rules.Sides {
			if t.setup.Seated.Has(i) {
				picture.Text += side.Name + " sees:\n" + t.seenBy(i).Text
			}
		}
	}
	picture.Caption = caption
	return picture
}

func (t *table[S, V, M]) seenBy(side int) sim.Picture {
	var view V
	t.rules.See(&t.state, side, &view)
	return t.rules.show(&view)
}

// show pictures a view, in text that ends with a newline.
func (r *Rules[S, V, M]) show(view *V) sim.Picture {
	if r.Show == nil {
		return sim.Picture{Text: textOf(view) + "\n"}
	}
	picture := r.Show(view)
	picture.Text = strings.TrimSuffix(picture.Text, "\n") + "\n"
	return picture
}

// textOf returns a view or a move as JSON, or as its own text if that is a string.
// It panics on one that cannot be JSON, which is a fault in the rules.
func textOf[T any](value *T) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	var text string
	if data[0] == '"' && json.Unmarshal(data, &text) == nil {
		return text
	}
	return string(data)
}

// labels returns what a person types for each move. Words and numbers stand for
// themselves; if any move is more than that, the moves are numbered from 1.
func labels[M comparable](moves []M) (typed []string, numbered bool) {
	for i := range moves {
		text := textOf(&moves[i])
		typed = append(typed, text)
		numbered = numbered || text == "" || strings.ContainsAny(text, "{[")
	}
	if numbered {
		for i := range typed {
			typed[i] = strconv.Itoa(i + 1)
		}
	}
	return typed, numbered
}

func (r *Rules[S, V, M]) prompt(view *View[V, M]) string {
	text := r.show(&view.Known).Text
	typed, numbered := labels(view.Moves)
	if !numbered {
		return fmt.Sprintf("%sYour move (%s): ", text, strings.Join(typed, ", "))
	}
	for i, label := range typed {
		text += fmt.Sprintf("  %s  %s\n", label, textOf(&view.Moves[i]))
	}
	return text + "Your move, by number: "
}

func parse[V any, M comparable](view *View[V, M], answer string) (move M, err error) {
	answer = strings.TrimSpace(answer)
	typed, numbered := labels(view.Moves)
	i := slices.Index(typed, answer)
	if i < 0 {
		i = slices.IndexFunc(typed, func(label string) bool { return strings.EqualFold(label, answer) })
	}
	switch {
	case i >= 0:
		return view.Moves[i], nil
	case numbered:
		return move, fmt.Errorf("type a number from 1 to %d", len(typed))
	}
	return move, fmt.Errorf("type one of %s", strings.Join(typed, ", "))
}
