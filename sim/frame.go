package sim

// A Frame is one step of a transcript. The runner adds the last frame, which
// names the winner and gives the metrics.
type Frame struct {
	// Event is written with encoding/json as one line of the transcript. It
	// should be an object with an "event" field; nil writes no line.
	Event any

	// Show pictures the game just after the event, as the viewer knows it. The
	// viewer is a side, or Everyone. It is called only while the frame is being
	// recorded, if at all. A zero Picture hides the frame from that viewer.
	Show func(viewer int) Picture
}

// Everyone is the viewer from whom nothing is hidden.
const Everyone = -1

// A Picture shows one moment of a game.
type Picture struct {
	Caption string // one line: what just happened
	Text    string // the board, for a fixed-width font
	Scene   *Scene // the board as a drawing; without it, pages show Text
}

// A Scene is a drawing in the game's own units, with y growing downwards.
type Scene struct {
	Width, Height float64
	Shapes        []Shape // later ones lie on top
	Legend        string  // one line that explains the symbols
}

// A Shape is one mark in a [Scene].
type Shape struct {
	Kind ShapeKind `json:"kind"`
	X    float64   `json:"x"`
	Y    float64   `json:"y"`
	W    float64   `json:"w,omitempty"`
	H    float64   `json:"h,omitempty"`
	Text string    `json:"text,omitempty"`

	Fill      string  `json:"fill,omitempty"`   // "#rrggbb" or "#rrggbbaa"; empty for none
	Stroke    string  `json:"stroke,omitempty"` // likewise
	Thickness float64 `json:"thickness,omitempty"`
	Dashed    bool    `json:"dashed,omitempty"`
}

// A ShapeKind says how a [Shape] uses X, Y, W and H.
type ShapeKind string

const (
	Rect   ShapeKind = "rect"   // top left corner at X, Y; W wide and H high
	Circle ShapeKind = "circle" // centre at X, Y; W across
	Line   ShapeKind = "line"   // from X, Y to X+W, Y+H
	Label  ShapeKind = "label"  // Text centred on X, Y, in letters H high, in the Fill colour
)
