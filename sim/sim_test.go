package sim

import (
	"encoding/json"
	"errors"
	"math"
	"math/bits"
	"strings"
	"testing"
)

// Stored results and replays depend on these numbers, so they never change.
func TestStreamsArePinned(t *testing.T) {
	deal := Deal{Seed: 1, Game: 1}
	var r Rand
	r.Seed(deal.SetupSeed())
	got := [...]uint64{deal.SetupSeed(), deal.SideSeed(0), Deal{Seed: 0, Game: 1e12}.SideSeed(7), r.Uint64(), uint64(r.IntN(1000))}
	if want := [...]uint64{0xb18a02f46d8d86c3, 0xf8c5b62c83f707e8, 0x66b7266c6c254443, 0x68eef90db70942f0, 685}; got != want {
		t.Errorf("got %#v", got)
	}
}

func TestNeighbouringDealsShareNoStream(t *testing.T) {
	seen, ones := map[uint64]bool{}, 0
	for seed := range uint64(40) {
		for game := range int64(40) {
			deal := Deal{seed, game + 1}
			seeds := []uint64{deal.SetupSeed()}
			for side := range MaxSides {
				seeds = append(seeds, deal.SideSeed(side))
			}
			for _, s := range seeds {
				seen[s] = true
			}
			ones += bits.OnesCount64(deal.SetupSeed() ^ Deal{seed, game + 2}.SetupSeed())
		}
	}
	if len(seen) != 40*40*9 || math.Abs(float64(ones)/1600-32) > 0.4 { // 4 standard errors
		t.Errorf("%d distinct seeds; neighbours differ in %v bits", len(seen), float64(ones)/1600)
	}
}

func TestResolve(t *testing.T) {
	double := Int("double", 0, 0, 100, "")
	double.Derive = func(earlier Values) Value { return IntValue(2 * earlier.Int("n")) }
	params := []Param{Int("n", 3, 1, 9, ""), double, Choice("side", []string{"up", "down"}, ""), Number("x", 0.5, 0, 1, ""), Bool("b", false, "")}
	got, err := Resolve(params, Values{"n": NumberValue(4.0), "side": TextValue("Down"), "x": IntValue(1), "b": BoolValue(true)})
	if err != nil || got.Int("double") != 8 || got.Text("side") != "down" || got.Scaled("x", 1000) != 1000 || !got.Bool("b") {
		t.Errorf("got %v, %v", got, err)
	}
	for name, bad := range map[string]Value{"n": NumberValue(2.5), "x": IntValue(2), "side": IntValue(0), "b": TextValue("true"), "absent": IntValue(1)} {
		_, err := Resolve(params, Values{name: bad})
		if blamed, ok := errors.AsType[*ParamError](err); !ok || blamed.Name != name {
			t.Errorf("%s = %v gave %v", name, bad, err)
		}
	}
}

type pick struct {
	N int `json:"n"`
}

// guess has the first side pick 1 or 2, which is then the metric.
var guess = Game[int, pick]{
	Info: Info{
		Name: "guess", Sides: []Side{{Name: "a"}, {Name: "b", Optional: true}}, Ends: []string{"picked"}, Metrics: []Metric{{Name: "n"}},
		Params: []Param{{Name: "secret", Kind: KindInt, Default: IntValue(0), HiddenFrom: []string{"a"}}},
	},
	New: func(Values) (Loop[int, pick], error) {
		return func(p *Play[int, pick]) Result {
			p.Metrics[0] = int64(p.Agents[0].Act(new(7)).N)
			return Result{Winners: p.Seated}
		}, nil
	},
	Moves: func(_ *int, buf []pick) []pick { return append(buf, pick{1}, pick{2}) },
}

func TestARemotesFaultsAreBlamedOnItsSide(t *testing.T) {
	for answer, want := range map[string]error{`{"n":2}`: nil, `{"n":3}`: ErrIllegal, `{"m":1}`: ErrMalformed, `null`: ErrMalformed, `"x"`: ErrMalformed} {
		m, err := Bind(guess).Open(nil, Entrant{Remote: func(turn *Turn) (json.RawMessage, error) {
			if view, moves := turn.JSON(); string(view) != "7" || string(moves) != `[{"n":1},{"n":2}]` {
				t.Errorf("the remote got %s and %s", view, moves)
			}
			return json.RawMessage(answer), nil
		}}, Entrant{})
		if err != nil {
			t.Fatal(err)
		}
		result, err := m.Play(Deal{}, nil)
		if _, blamed := errors.AsType[*SideError](err); !errors.Is(err, want) || blamed != (want != nil) || want == nil && (m.Metrics[0] != 2 || result.Winners != Only(0)) {
			t.Errorf("%s gave %v, %v", answer, result, err)
		}
	}
}

func TestAMoveMayBeTypedByNumberOrName(t *testing.T) {
	q := &question[int, string]{game: &Game[int, string]{}, moves: []string{"roll", "hold"}}
	for typed, want := range map[string]string{"2": `"hold"`, " Hold": `"hold"`, `"roll"`: `"roll"`, "3": "", "fold": "", "": ""} {
		if got, err := q.parse(typed); string(got) != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %s, %v", typed, got, err)
		}
	}
}

func TestAPolicyIsNotToldAHiddenParameter(t *testing.T) {
	peeker := Policy[int, pick]{Name: "peeker", New: func(s Seat) (Agent[int, pick], error) {
		n := s.Settings.Int("secret")
		return Agent[int, pick]{Act: func(*int) pick { return pick{n} }}, nil
	}}
	game := Bind(guess, peeker)
	if _, err := game.Open(nil, Entrant{Policy: "random"}, Entrant{Policy: "peeker"}); err != nil {
		t.Errorf("b may know it, but: %v", err)
	}
	if _, err := game.Open(nil, Entrant{Policy: "peeker"}, Entrant{}); err == nil || !strings.Contains(err.Error(), "hidden") {
		t.Errorf("a may not, but: %v", err)
	}
}

func TestFaultyDeclarations(t *testing.T) {
	for says, spoil := range map[string]func(*Info){
		"1 to 8 sides": func(in *Info) { in.Sides = make([]Side, 9) },
		"used twice":   func(in *Info) { in.Ends = []string{"x", "x"} },
		"not a metric": func(in *Info) { in.Length = "turns" },
		"do not suit":  func(in *Info) { in.Charts = []Chart{{Kind: WonBy}} },
	} {
		info := guess.Info
		if spoil(&info); info.Check() == nil || !strings.Contains(info.Check().Error(), says) {
			t.Errorf("want %q, got %v", says, info.Check())
		}
	}
}
