package sim

import (
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"runtime/debug"
)

// An Entrant says who plays a side: a policy, or whoever answers Remote. The
// zero Entrant leaves the seat empty.
type Entrant struct {
	Policy string
	Params Values
	Remote Remote
}

// A Match is one cell's game and agents, ready to play any deal. It is not safe
// for concurrent use.
type Match struct {
	// Metrics holds the last game's metrics until the next game starts.
	Metrics []int64

	play   func(record func(Frame)) Result
	resets []func()
	story  **Story // the field of the loop's Play
	ends   int
	seated Sides
	// streams has the set-up's stream, then each side's.
	streams [1 + MaxSides]Rand
	sides   int
	family  *Family // that it plays for, if any

	// states has what a fork copies: each agent's Memory, and the loop's own state once
	// the loop has given it.
	states       []reflect.Value
	hasLoopState bool
	forkable     bool // the game and all agents are, and the states can be copied
}

// Open checks the settings and seats an entrant on each side. Parameters that
// are not given take their defaults.
func (b *Binding) Open(settings Values, entrants ...Entrant) (m *Match, err error) {
	if len(entrants) != len(b.Info.Sides) {
		return nil, fmt.Errorf("%s has %d sides, not %d", b.Info.Name, len(b.Info.Sides), len(entrants))
	}
	defer catch(&err)
	settings, err = Resolve(b.Info.Params, settings)
	if err != nil {
		return nil, err
	}
	return b.open(settings, entrants)
}

func open[V any, M comparable](b *Binding, game *Game[V, M], policies []Policy[V, M], settings Values, entrants []Entrant) (*Match, error) {
	loop, err := game.New(settings)
	if err != nil {
		return nil, err
	}
	m := &Match{Metrics: make([]int64, len(game.Metrics)), ends: len(game.Ends), sides: len(entrants)}
	p := &Play[V, M]{Rand: &m.streams[0], Agents: make([]Agent[V, M], m.sides), Metrics: m.Metrics}
	m.forkable = game.promise.forkable
	var empty Sides
	for side, e := range entrants {
		if e.Policy == "" && e.Remote == nil {
			empty |= Only(side)
		}
	}
	for side, e := range entrants {
		switch i := b.policyIndex(side, e.Policy); {
		case e.Remote != nil && b.Remote:
			p.Agents[side] = remoteAgent(game, p, side, e.Remote)
		case e.Remote != nil:
			err = errors.New("only policies written in Go can play this game, since it does not list its legal moves")
		case i >= 0:
			seat := Seat{Side: side, Settings: game.KnownTo(side, settings), Rand: &m.streams[1+side], Empty: empty}
			seat.Params, err = Resolve(policies[i].Params, e.Params)
			if err == nil {
				p.Agents[side], err = policies[i].New(seat)
			}
			m.forkable = m.forkable && b.Policies[i].forkable
		case e.Policy == "" && game.Sides[side].Optional:
			continue
		default:
			err = fmt.Errorf("no policy %q plays %s", e.Policy, game.Sides[side].Name)
		}
		if err != nil {
			return nil, &SideError{Side: side, Err: err}
		}
		m.seated |= Only(side)
		m.addState(p.Agents[side].Memory)
		if reset := p.Agents[side].Reset; reset != nil {
			m.resets = append(m.resets, reset)
		}
	}
	p.Seated, m.story = m.seated, &p.Story
	m.play = func(record func(Frame)) Result {
		p.record, p.family = record, m.family
		return loop(p)
	}
	return m, nil
}

// Explain has every later game add its facts and events to story, which the caller
// resets between games.
func (m *Match) Explain(story *Story) { *m.story = story }

// Play plays one deal, passing its frames to record unless that is nil. An
// illegal move or a failed Remote gives a [SideError]; a panic in the game or
// in a policy gives an error with its stack.
func (m *Match) Play(deal Deal, record func(Frame)) (result Result, err error) {
	defer catch(&err)
	root := deal.root()
	for i := range m.streams[:1+m.sides] {
		m.streams[i].Seed(stream(root, i))
	}
	clear(m.Metrics)
	for _, reset := range m.resets {
		reset()
	}
	return m.settle(m.play(record))
}

// settle checks a result that the loop gave, and completes it.
func (m *Match) settle(result Result) (Result, error) {
	if uint(result.End) >= uint(m.ends) || result.Winners&^m.seated != 0 {
		return result, m.refuse(result)
	}
	if result.Places != 0 {
		return m.settlePlaces(result)
	}
	return result, nil
}

func (m *Match) refuse(result Result) error {
	if uint(result.End) >= uint(m.ends) {
		return fmt.Errorf("the game returned End %d, and its Ends run from 0 to %d", result.End, m.ends-1)
	}
	return fmt.Errorf("the game returned side %d among its Winners, and no such side is playing", bits.TrailingZeros8(uint8(result.Winners&^m.seated)))
}

func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *SideError:
		*err = cause
	default:
		*err = fmt.Errorf("panic: %v\n\n%s", cause, debug.Stack())
	}
}

// A SideError blames the agent on one side.
type SideError struct {
	Side int
	Err  error
}

func (e *SideError) Error() string { return e.Err.Error() }

func (e *SideError) Unwrap() error { return e.Err }

// These are the faults that a [SideError] can wrap, besides a Remote's own.
var (
	ErrIllegal   = errors.New("illegal move")
	ErrMalformed = errors.New("malformed move")
)
