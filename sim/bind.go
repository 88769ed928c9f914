package sim

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// A Binding is a game with its policies, ready for a runner that knows neither
// its view nor its moves. Its fields are for reading.
type Binding struct {
	Info     Info // with every side's Default filled in
	Policies []PolicyInfo
	Identity string // changes with any edit that could change the game's play

	// Remote reports whether bots and people can play: whether Game.Moves is set.
	Remote bool

	// Source is the game's. If it is nil, the executable is the Identity, and nothing
	// says what else the game reads.
	Source fs.FS

	promise promise
	open    func(Values, []Entrant) (*Match, error)
}

// Bind joins a game to its policies. Two policies may share a name if they play
// different sides. A game with no decisions needs none. It panics on a faulty
// declaration.
func Bind[V any, M comparable](game Game[V, M], policies ...Policy[V, M]) *Binding {
	game.promise = game.promise.of(game.New)
	policies = withRandom(&game, policies)
	if len(policies) == 0 {
		policies = []Policy[V, M]{bystander[V, M]().Ignoring(game.promise.limitKeys()...).Forkable()}
	}
	b, err := bind(&game, policies)
	if err != nil {
		panic(fmt.Sprintf("sim.Bind(%q): %v", game.Name, err))
	}
	return b
}

// bystander fills the seats of a game that has no decisions.
func bystander[V any, M comparable]() Policy[V, M] {
	agent := Agent[V, M]{Act: func(*V) M {
		panic("the game asked for a move, but was bound with no policy; give sim.Bind one, or set Game.Moves")
	}}
	return Policy[V, M]{
		Name: "default", Help: "makes no decisions", Source: ownSource{},
		New: func(Seat) (Agent[V, M], error) { return agent, nil },
	}
}

func bind[V any, M comparable](game *Game[V, M], policies []Policy[V, M]) (*Binding, error) {
	if err := game.Check(); err != nil {
		return nil, err
	}
	if game.New == nil {
		return nil, errors.New("the game has no New")
	}
	if err := game.promise.check(game.Params); err != nil {
		return nil, err
	}
	id, err := game.code().identify()
	if err != nil {
		return nil, err
	}
	b := &Binding{Info: game.Info, Identity: id, Source: game.Source, Remote: game.Moves != nil, promise: game.promise}
	for _, p := range policies {
		if p.Name == "" || p.New == nil {
			return nil, errors.New("every policy needs a Name and a New")
		}
		id, err := p.code().identify()
		if err != nil {
			return nil, err
		}
		info := PolicyInfo{Name: p.Name, Help: p.Help, Params: p.Params, Identity: id, Source: p.Source}
		promised := p.promise.of(p.New)
		info.Ignores, info.forkable = promised.keys, promised.forkable
		if err := b.add(info, p.Sides); err != nil {
			return nil, err
		}
	}
	b.open = func(settings Values, entrants []Entrant) (*Match, error) {
		return open(b, game, policies, settings, entrants)
	}
	return b, b.chooseDefaults()
}

func (b *Binding) add(p PolicyInfo, sides []string) error {
	for _, name := range sides {
		if b.Info.SideIndex(name) < 0 {
			return fmt.Errorf("policy %s plays %q, which is not a side", p.Name, name)
		}
	}
	for i, side := range b.Info.Sides {
		if sides != nil && !slices.Contains(sides, side.Name) {
			continue
		}
		if b.Policy(i, p.Name) != nil {
			return fmt.Errorf("two policies for %s are called %q", side.Name, p.Name)
		}
		p.Sides |= Only(i)
	}
	b.Policies = append(b.Policies, p)
	return nil
}

func (b *Binding) chooseDefaults() error {
	b.Info.Sides = slices.Clone(b.Info.Sides)
	for i := range b.Info.Sides {
		side := &b.Info.Sides[i]
		if b.Policy(i, side.Default) != nil {
			continue
		}
		first := slices.IndexFunc(b.Policies, func(p PolicyInfo) bool { return p.Sides.Has(i) })
		if first < 0 {
			return fmt.Errorf("no policy plays %s", side.Name)
		}
		side.Default = b.Policies[first].Name
	}
	return nil
}

// Policy returns the named policy for a side, or nil.
func (b *Binding) Policy(side int, name string) *PolicyInfo {
	if i := b.policyIndex(side, name); i >= 0 {
		return &b.Policies[i]
	}
	return nil
}

func (b *Binding) policyIndex(side int, name string) int {
	return slices.IndexFunc(b.Policies, func(p PolicyInfo) bool { return p.Name == name && p.Sides.Has(side) })
}
