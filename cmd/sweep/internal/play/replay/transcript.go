package replay

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// transcriptVersion changes whenever the page's player would misread older ones.
const transcriptVersion = 1

// A Transcript is a game as the page's player shows it. Its JSON is stored.
type Transcript struct {
	transcriptHead
	// Shapes and Legends have each distinct one once.
	Shapes  []sim.Shape `json:"shapes"`
	Legends []string    `json:"legends"`
	Steps   []Step      `json:"steps"`
}

type transcriptHead struct {
	Version int    `json:"v"`
	End     string `json:"end,omitempty"`     // empty unless the game was played out
	Cut     bool   `json:"cut,omitempty"`     // whether it was abandoned for its length
	Skipped int    `json:"skipped,omitempty"` // frames left out of its middle
	// Weight stands for the time and memory that recording took, in shapes drawn.
	Weight int `json:"weight"`
}

// A Step is one frame. With neither Scene nor Text, the last board stays.
type Step struct {
	Caption string       `json:"caption"`
	Text    string       `json:"text,omitempty"`
	Scene   *PackedScene `json:"scene,omitempty"`
}

// A PackedScene is a [sim.Scene] that refers to its transcript's lists.
type PackedScene struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Legend int     `json:"legend"`
	// Runs has pairs: an index into Shapes, and how many to draw from there.
	Runs []int `json:"runs"`
}

// A Limit says how much of a game's start a transcript holds.
type Limit struct{ Frames, Weight int }

// These weigh the other things that a transcript holds against a shape drawn.
const (
	frameWeight    = 20
	newShapeWeight = 10
	bytesPerWeight = 16
)

var errCut = errors.New("the transcript is full")

// A game that outgrows its Limit is played on without being drawn, for up to
// skippedFrames times the limit's frames. Its transcript then goes on with its last
// frames: one for every endingShare that it has already.
const skippedFrames, endingShare = 100, 5

// Record plays the game until it ends or ctx does. One that outgrows the limit loses
// its middle, and one that goes on far longer is cut. Record returns what it has even
// with an error. Unless the transcript has an End the game was abandoned, perhaps in
// the middle of a command's answer, so the Worker should play no more.
func (g *Game) Record(ctx context.Context, limit Limit) (*Transcript, error) {
	r := newRecorder(g.Viewer)
	var frames, kept int
	var last sim.Frame
	err := g.playUntil(ctx, func(f sim.Frame) error {
		if frames >= skippedFrames*limit.Frames {
			return errCut
		}
		if kept < limit.Frames && r.Weight < limit.Weight {
			r.add(f)
			kept++
		}
		frames, last = frames+1, f
		return nil
	})
	r.Weight += frames - kept // a frame that is not drawn takes about as long as a shape
	if err == nil && kept < frames {
		err = g.recordEnding(ctx, r, kept, frames, last)
	}
	if errors.Is(err, errCut) {
		r.Cut = true
		return r.Transcript, nil
	}
	if err == nil {
		r.End, err = reasonOf(last)
	}
	return r.Transcript, err
}

// recordEnding plays a game of so many frames again, since a frame can be drawn only
// while it is current, and adds the last of them to those that are kept.
func (g *Game) recordEnding(ctx context.Context, r *recorder, kept, frames int, end sim.Frame) error {
	from := max(kept, frames-1-kept/endingShare)
	if !g.Experiment.Repeatable() {
		from = frames - 1 // another play would be another game
	}
	r.Skipped = from - kept
	if r.Skipped > 0 {
		r.Steps = append(r.Steps, Step{Caption: "… " + words.Plural(r.Skipped, "step") + " left out …"})
	}
	if from == frames-1 {
		r.add(end)
		return nil
	}
	frame := 0
	return g.playUntil(ctx, func(f sim.Frame) error {
		if frame >= frames { // the game did not repeat after all
			return errCut
		}
		if frame >= from {
			r.add(f)
		}
		frame++
		return nil
	})
}

// reasonOf reads the ending from an [EndFrame].
func reasonOf(end sim.Frame) (string, error) {
	var event struct {
		Reason string `json:"reason"`
	}
	data, err := json.Marshal(end.Event)
	err = cmp.Or(err, json.Unmarshal(data, &event))
	return event.Reason, err
}

type recorder struct {
	*Transcript
	viewer  int
	shapes  map[sim.Shape]int
	legends map[string]int
}

func newRecorder(viewer int) *recorder {
	t := &Transcript{transcriptHead: transcriptHead{Version: transcriptVersion}, Steps: []Step{}}
	return &recorder{Transcript: t, viewer: viewer, shapes: map[sim.Shape]int{}, legends: map[string]int{}}
}

func (r *recorder) add(f sim.Frame) {
	r.Weight += frameWeight
	var picture sim.Picture
	if f.Show != nil {
		picture = f.Show(r.viewer)
	}
	step := Step{Caption: picture.Caption}
	// An event hides nothing, so it stands in for a picture only where nothing is hidden.
	if picture == (sim.Picture{}) && f.Event != nil && r.viewer == sim.Everyone {
		event, _ := json.Marshal(f.Event)
		step.Caption = string(event)
	}
	if picture.Scene != nil {
		step.Scene = r.pack(picture.Scene)
	} else {
		step.Text = picture.Text
	}
	r.Weight += (len(step.Caption) + len(picture.Text)) / bytesPerWeight
	if step != (Step{}) {
		r.Steps = append(r.Steps, step)
	}
}

func (r *recorder) pack(scene *sim.Scene) *PackedScene {
	p := &PackedScene{Width: scene.Width, Height: scene.Height, Legend: intern(r.legends, &r.Legends, scene.Legend), Runs: []int{}}
	known, next := len(r.Shapes), -1
	for _, shape := range scene.Shapes {
		// Most shapes follow the one that they followed before, which spares the map.
		i := next
		if i < 0 || i >= len(r.Shapes) || r.Shapes[i] != shape {
			i = intern(r.shapes, &r.Shapes, shape)
		}
		if i != next {
			p.Runs = append(p.Runs, i, 0)
		}
		p.Runs[len(p.Runs)-1]++
		next = i + 1
	}
	r.Weight += len(scene.Shapes) + newShapeWeight*(len(r.Shapes)-known)
	return p
}

// intern returns the position of v in list, adding it if it is new.
func intern[T comparable](index map[T]int, list *[]T, v T) int {
	i, seen := index[v]
	if !seen {
		i = len(*list)
		index[v] = i
		*list = append(*list, v)
	}
	return i
}

// playUntil is Play for a visitor that may fail. It abandons the game once that does, or
// ctx ends.
func (g *Game) playUntil(ctx context.Context, visit func(sim.Frame) error) (err error) {
	var stopped error
	// Only a panic makes a game's loop give up its turn limit. A built-in game
	// turns it into an error on the way here.
	defer func() {
		if stopped != nil {
			_ = recover()
			err = stopped
		}
	}()
	return g.Play(func(f sim.Frame) {
		stopped = cmp.Or(stopped, context.Cause(ctx))
		if stopped == nil {
			stopped = visit(f)
		}
		if stopped != nil {
			panic(stopped)
		}
	})
}
