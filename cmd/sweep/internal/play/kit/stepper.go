package kit

import (
	"errors"
	"math"

	"sweep/agents/search"
	"sweep/sim"
)

// lanes is the most simulations that a kit holds at a time. The search keeps fewer in flight
// until it has finished a thousand.
const lanes = 64

// An Ask is a kit's request for a searched move. Like all of a kit's messages, it numbers the
// sides from 0 among those that are seated.
type Ask struct {
	Side   int  `json:"side"`
	Count  int  `json:"count"` // of moves
	AtOnce bool `json:"at_once"`
	Hidden bool `json:"hidden"`
	Guided bool `json:"guided"`
}

// An Exchange sends a kit some steps, and returns its stops.
type Exchange func(steps [][]int64) (stops [][]float64, err error)

// ErrStops is the error for an answer that the search cannot use. It follows the quoted line.
var ErrStops = errors.New(`which needs "stops", with [side, certain, count, key, at_once] or [-1, certain, winners, length] for each step`)

// spread scatters a kit's keys, which may be 0, 1, 2 and so on, since the search takes a key for
// a hash. It is odd, so no two become one.
const spread = 0xbf58476d1ce4e5b9

// maxCount bounds the moves of one choice.
const maxCount = 1 << 20

// A Searcher plays one seat of one cell. It is the [search.Stepper] of a process, and its moves
// are indexes.
type Searcher struct {
	searcher *search.Searcher[int32]
	rand     sim.Rand
	side     int
	seated   []int   // the game's side for each of the kit's
	scale    float64 // turns the metric that is played for into units of its last decimal
	exchange Exchange

	indexes []int32 // 0, 1, 2 and so on
	steps   [][]int64
}

// NewSearcher takes a side of the game, and the parameters of its policy.
func NewSearcher(info *sim.Info, settings sim.Values, seated sim.Sides, side int, params sim.Values) (*Searcher, error) {
	s := &Searcher{side: side, steps: make([][]int64, lanes)}
	for i := range info.Sides {
		if seated.Has(i) {
			s.seated = append(s.seated, i)
		}
	}
	if info.NoWinners {
		s.scale = math.Pow10(info.Metrics[search.LeadingMetric(info)].Decimals)
	}
	if info.MoveKinds == nil { // as in a stored game, whose file was checked when it was read
		with := *info
		with.MoveKinds = map[string][]string{info.Sides[side].Name: {params["without"].String()}}
		info = &with
	}
	params, err := sim.Resolve(search.Params(info, 0), params)
	if err != nil {
		return nil, err
	}
	seat := sim.Seat{Side: side, Settings: settings, Params: params, Rand: &s.rand, Empty: ^seated}
	s.searcher, err = search.NewSearcher[int32](info, seat, lanes)
	return s, err
}

// Begin starts a game.
func (s *Searcher) Begin(deal sim.Deal) { s.rand.Seed(deal.SideSeed(s.side)) }

// Answers reports whether an ask is a sound one for this seat.
func (s *Searcher) Answers(ask Ask) bool {
	return ask.Side >= 0 && ask.Side < len(s.seated) && s.seated[ask.Side] == s.side && ask.Count > 0 && ask.Count <= maxCount
}

// Choose returns the index of the move to make.
func (s *Searcher) Choose(ask Ask, exchange Exchange) (int, error) {
	s.exchange = exchange
	moves := make([]int32, ask.Count)
	for i := range moves {
		j := s.rand.IntN(i + 1)
		moves[i] = moves[j]
		moves[j] = int32(i)
	}
	choice := search.Choice[int32]{Moves: moves, AtOnce: ask.AtOnce, Hidden: ask.Hidden, ExactKeys: !ask.Hidden, Guided: ask.Guided}
	move, err := s.searcher.Choose(s, choice)
	return int(move), err
}

// Advance is for the search.
func (s *Searcher) Advance(steps []search.Step[int32], stops []search.Stop[int32]) error {
	for i, step := range steps {
		watch, seed := int64(0), int64(-1)
		for theirs, ours := range s.seated {
			if step.Watch.Has(ours) {
				watch |= 1 << theirs
			}
		}
		if step.Start {
			seed = int64(step.Seed >> 33) // 31 bits, like every seed that a program is sent
		}
		s.steps[i] = append(s.steps[i][:0], int64(step.Lane), watch, seed)
		for _, move := range step.Moves {
			s.steps[i] = append(s.steps[i], int64(move))
		}
	}
	answers, err := s.exchange(s.steps[:len(steps)])
	if err != nil {
		return err
	}
	if len(answers) != len(steps) {
		return ErrStops
	}
	for i, numbers := range answers {
		switch {
		case len(numbers) >= 4 && numbers[0] == -1 && numbers[3] >= 0:
			stops[i] = s.ending(numbers)
		case len(numbers) == 5 && numbers[0] >= 0 && numbers[0] < float64(len(s.seated)) && numbers[2] >= 1 && numbers[2] <= maxCount:
			stops[i] = s.choice(numbers)
		default:
			return ErrStops
		}
	}
	return nil
}

// ending reads [-1, certain, winners, length], and then any metric.
func (s *Searcher) ending(numbers []float64) search.Stop[int32] {
	stop := search.Stop[int32]{Over: true, Certain: numbers[1] != 0, Length: int(numbers[3]), Metric: sim.Null}
	for theirs, ours := range s.seated {
		if sim.Sides(numbers[2]).Has(theirs) {
			stop.Winners |= sim.Only(ours)
		}
	}
	if len(numbers) > 4 {
		stop.Metric = int64(math.Round(numbers[4] * s.scale))
	}
	return stop
}

// choice reads [side, certain, count, key, at_once].
func (s *Searcher) choice(numbers []float64) search.Stop[int32] {
	count := int(numbers[2])
	for len(s.indexes) < count {
		s.indexes = append(s.indexes, int32(len(s.indexes)))
	}
	return search.Stop[int32]{
		Side: s.seated[int(numbers[0])], Certain: numbers[1] != 0, Moves: s.indexes[:count],
		Key: uint64(int64(numbers[3])) * spread, AtOnce: numbers[4] != 0,
	}
}
