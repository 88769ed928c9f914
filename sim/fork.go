package sim

import (
	"reflect"
	"slices"
)

// Forkable returns the game with a declaration that its loop calls [Play.Resume] and
// [Play.CouldFork]. Where one of its stocks runs out, a shared game then goes on from
// a copy for the other cells, and is not played again from its start.
func (g Game[V, M]) Forkable() Game[V, M] {
	g.promise = g.promise.of(g.New)
	g.promise.forkable = true
	return g
}

// Forkable returns the policy with a declaration that its agents remember nothing from
// move to move but what is in [Agent.Memory]. A game forks only if all of its policies
// say so.
func (p Policy[V, M]) Forkable() Policy[V, M] {
	p.promise = p.promise.of(p.New)
	p.promise.forkable = true
	return p
}

// Resume is called once in each game of a [Game.Forkable], after the set-up and before
// any move or story. State points to a value of the loop's, of the kind that
// [Agent.Memory] does. If this game goes on from a fork, Resume fills in that value,
// restores the streams, the metrics, the story and the agents, and returns true.
func (p *Play[V, M]) Resume(state any) bool {
	return p.family != nil && p.family.resume(state)
}

// CouldFork says that any cell which has shared the game so far could go on from the
// state that was given to [Play.Resume]. So that state holds what has been spent, and
// not what is left. Call it after each [Play.Used], before the game or an agent has acted
// on whether that stock has run out.
func (p *Play[V, M]) CouldFork() {
	if p.family != nil {
		p.family.couldFork()
	}
}

// A fork is a moment of a deal, and the branches that are to be played on from it. A
// [Family] keeps them in a stack, with the start of the deal at the bottom. Each is a
// moment of the game in hand, so it needs only the lengths of the lists that grow.
type fork struct {
	waiting []*branch

	used          []int
	endings       int
	facts, events int
	rows, cols    int

	streams [1 + MaxSides]Rand
	metrics []int64
	states  []reflect.Value // copies of Match.states
}

// pushFork returns a new top of the stack, which reuses the memory of an old one.
func (f *Family) pushFork() *fork {
	if f.depth == len(f.forks) {
		f.forks = append(f.forks, new(fork))
	}
	top, told := f.forks[f.depth], &f.stories.told
	f.depth++
	top.used, top.endings = append(top.used[:0], f.used...), len(f.endings)
	top.facts, top.events, top.rows, top.cols = len(told.Facts), len(told.Events), told.Rows, told.Cols
	return top
}

// rewind takes the family's record of the game back to a fork.
func (f *Family) rewind(to *fork) {
	told := &f.stories.told
	copy(f.used, to.used)
	f.endings = f.endings[:to.endings]
	told.Facts, told.Events, told.Rows, told.Cols = told.Facts[:to.facts], told.Events[:to.events], to.rows, to.cols
}

// couldFork leaves at a new fork the followers that part from the leader here.
func (f *Family) couldFork() {
	m := f.leader.match
	if !m.forkable || !slices.ContainsFunc(f.followers, f.parts) {
		return
	}
	top := f.pushFork()
	f.followers, top.waiting = f.split(f.followers, f.followers[:0], top.waiting[:0])
	top.streams, top.metrics = m.streams, append(top.metrics[:0], m.Metrics...)
	for i, state := range m.states {
		if i == len(top.states) {
			top.states = append(top.states, reflect.New(state.Type()).Elem())
		}
		top.states[i].Set(state)
	}
}

func (f *Family) resume(state any) bool {
	m := f.leader.match
	if !m.hasLoopState {
		m.hasLoopState = true
		m.addState(state)
	}
	if f.depth == 1 {
		return false
	}
	from := f.forks[f.depth-1]
	m.streams = from.streams
	copy(m.Metrics, from.metrics)
	for i, state := range m.states {
		state.Set(from.states[i])
	}
	return true
}

// addState notes a value that a fork must copy. If it cannot be copied, the match does
// not fork.
func (m *Match) addState(pointer any) {
	if pointer == nil || !m.forkable {
		return
	}
	value := reflect.ValueOf(pointer)
	if value.Kind() != reflect.Pointer || value.IsNil() || !selfContained(value.Type().Elem()) {
		m.forkable = false
		return
	}
	m.states = append(m.states, value.Elem())
}

// selfContained reports whether a copy of a value shares nothing with it that can change.
func selfContained(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return selfContained(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !selfContained(field.Type) {
				return false
			}
		}
	case reflect.Pointer, reflect.UnsafePointer, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func, reflect.Interface:
		return false
	}
	return true
}
