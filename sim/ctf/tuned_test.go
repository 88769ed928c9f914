package ctf_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"sweep/agents/ctfagent"
	"sweep/sim"
	"sweep/sim/ctf"
)

// event is a line of a transcript.
type event struct {
	Event, Piece, Flag, Result string
	Turn                       int
	Pieces                     map[string][2]int
	Walls                      [][2]int
}

// A referee plays both sides of the real game while following it with the plain
// rules, and compares the two at every move.
type referee struct {
	t        *testing.T
	settings sim.Values
	rand     *sim.Rand
	plain    *plain
	start    event
	want     event // of the move just chosen
	cheated  bool
	met      map[string]int // how often each result and ending came up
}

func TestTunedGameFollowsPlainRules(t *testing.T) {
	r := &referee{t: t, rand: new(sim.Rand), met: map[string]int{}}
	game := sim.Bind(ctf.Game, sim.Policy[ctf.View, ctf.Move]{Name: "referee", Source: ctf.Game.Source, New: r.seat})
	for range 400 {
		r.settings = ctf.RandomSettings(r.rand)
		m, err := game.Open(r.settings, sim.Entrant{Policy: "referee"}, sim.Entrant{Policy: "referee"})
		if err != nil {
			t.Fatal(err)
		}
		// Walks take a shorter path when nobody records, so play the deal both ways.
		deal := sim.Deal{Seed: r.rand.Uint64(), Game: 1}
		for _, record := range []func(sim.Frame){r.record, nil} {
			r.cheated = false
			result, err := m.Play(deal, record)
			r.finish(result, m.Metrics, err)
			r.plain = newPlain(r.plain.settings, r.start)
		}
	}
	for _, what := range []string{"missed", "blocked", "killed", "captured", "out_of_ammo", "timeout", "illegal"} {
		if r.met[what] < 20 {
			t.Errorf("only %d cases of %s were compared", r.met[what], what)
		}
	}
}

func same[T any](r *referee, what string, got, want T) {
	if !reflect.DeepEqual(got, want) {
		r.t.Helper()
		r.t.Fatalf("%s: got %v, want %v, in turn %d at %v", what, got, want, r.plain.turn, r.settings)
	}
}

func (r *referee) seat(seat sim.Seat) (sim.Agent[ctf.View, ctf.Move], error) {
	textbook, err := ctfagent.Textbook.New(seat)
	return sim.Agent[ctf.View, ctf.Move]{Act: func(v *ctf.View) ctf.Move {
		same(r, "the end", "", r.plain.end)
		r.compareSight(v)
		r.compareMoves(v)
		move := textbook.Act(v)
		if options := r.plain.textbook(); options == nil {
			same(r, "textbook's move", move, ctf.Move{})
		} else if !slices.Contains(options, move) {
			same(r, "textbook's move", []ctf.Move{move}, options)
		}
		return r.choose(move)
	}}, err
}

// choose mostly follows textbook, which brings the pieces together, but strays
// to any legal move and now and then to an illegal one.
func (r *referee) choose(move ctf.Move) ctf.Move {
	legal := r.plain.legal()
	if r.rand.IntN(4) == 0 {
		move = legal[r.rand.IntN(len(legal))]
	}
	if r.rand.IntN(150) == 0 {
		move = ctf.Move{Action: ctf.Walk + ctf.Action(r.rand.IntN(2)), To: r.nearby(2)}
		r.cheated = !slices.Contains(legal, move)
		if r.cheated {
			return move
		}
	}
	r.want = event{Event: "move", Turn: r.plain.turn, Piece: r.plain.me().id.String()}
	r.want.Result = r.plain.play(move)
	r.met[r.want.Result]++
	return move
}

func (r *referee) nearby(within int) ctf.Square {
	at := r.plain.me().at
	return ctf.Square{Row: at.Row - within + r.rand.IntN(2*within+1), Col: at.Col - within + r.rand.IntN(2*within+1)}
}

func (r *referee) compareSight(v *ctf.View) {
	g, me := r.plain, r.plain.me()
	same(r, "piece, turn and stock", [3]int{int(v.Me()), v.Turn(), v.Stock()}, [3]int{int(me.id), g.turn, me.stock})
	same(r, "Here", v.Here(), me.at)
	seen := g.seen()
	for _, p := range seen {
		same(r, "At", v.At(p.id), p.at)
		same(r, "Facing", v.Facing(p.id), p.shield)
	}
	same(r, "Seen", v.Seen(), setOf(seen))
	same(r, "Armed", v.Armed(), setOf(keep(seen, (*plainPiece).threat)))
	same(r, "Holder", v.Holder(), setOf(keep(seen, func(p *plainPiece) bool { return p.holder })))
	same(r, "Shielded", v.Shielded(), setOf(keep(seen, func(p *plainPiece) bool { return p != me && covers(p.shield, p.at, me.at) })))
	flag, ok := v.Flag()
	if same(r, "Flag", ok, g.seesFlag()); ok {
		same(r, "Flag", flag, *g.flag)
	}
	s := r.nearby(me.vision + 1)
	same(r, "Sees", v.Sees(s), g.onBoard(s) && me.sees(s))
	same(r, "Wall", v.Wall(s), g.walls[s] && me.sees(s))
	same(r, "Reaches", v.Range(me.id).Reaches(me.at, s), slices.Contains(slices.Concat(me.lines()...), s))
}

func (r *referee) compareMoves(v *ctf.View) {
	g := r.plain
	walks, target := g.walks(), r.nearby(1+r.rand.IntN(20))
	same(r, "Moves", sorted(ctf.Game.Moves(v, nil)), sorted(g.legal()))
	same(r, "Targets", v.Targets(), setOf(g.targets()))
	same(r, "Len", v.Walks().Len(), len(walks))
	same(r, "Has", v.Walks().Has(target), slices.Contains(walks, ctf.WalkTo(target.Row, target.Col)))
	same(r, "SafeWalks", walksTo(v.SafeWalks(v.Armed())), sorted(g.safeWalks()))
	same(r, "Nearest", walksTo(v.Walks().Nearest(target)), sorted(nearest(walks, target, 1)))
	same(r, "Farthest", walksTo(v.Walks().Farthest(target)), sorted(nearest(walks, target, -1)))
}

func (r *referee) record(f sim.Frame) {
	var e event
	line, err := json.Marshal(f.Event)
	err = errors.Join(err, json.Unmarshal(line, &e))
	if err != nil {
		r.t.Fatal(err)
	}
	if e.Event != "start" {
		same(r, "the event", e, r.want)
		return
	}
	r.start, r.plain = e, newPlain(mustResolve(r.t, r.settings), e)
	same(r, "walls", len(r.plain.walls), r.settings.Int("walls"))
	if want, fixed := map[string]string{"major": "MD", "lieutenant": "LD", "private": "PD"}[r.settings.Text("flag_holder")]; fixed {
		same(r, "the holder", e.Flag, want)
	}
}

func (r *referee) finish(result sim.Result, metrics []int64, err error) {
	g := r.plain
	if r.cheated {
		fault, _ := errors.AsType[*sim.SideError](err)
		same(r, "refusal of an illegal move", errors.Is(err, sim.ErrIllegal) && fault.Side == g.me().id.Side(), true)
		r.met["illegal"]++
		return
	}
	same(r, "the error", err, nil)
	same(r, "the end", ctf.Game.Ends[result.End], g.end)
	same(r, "the metrics", metrics, []int64{int64(g.turn), g.shots, g.blocks, g.kills})
	r.met[g.end]++
}

func mustResolve(t *testing.T, given sim.Values) sim.Values {
	settings, err := sim.Resolve(ctf.Game.Params, given)
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func setOf(pieces []*plainPiece) (set ctf.Pieces) {
	for _, p := range pieces {
		set |= 1 << p.id
	}
	return set
}

func walksTo(squares ctf.Squares) (walks []ctf.Move) {
	for s := range squares.All() {
		walks = append(walks, ctf.WalkTo(s.Row, s.Col))
	}
	return sorted(walks)
}

func sorted(moves []ctf.Move) []ctf.Move {
	return slices.SortedFunc(slices.Values(moves), func(a, b ctf.Move) int {
		return cmp.Or(int(a.Action)-int(b.Action), int(a.Facing)-int(b.Facing), a.To.Row-b.To.Row, a.To.Col-b.To.Col)
	})
}
