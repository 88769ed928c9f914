package ctf

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// widestPrompt is the largest board that fits in 80 columns. A prompt on a larger
// one shows only what is in sight.
const widestPrompt = 18

func prompt(v *View) string {
	k := v.knowledge()
	part := k.wholeBoard()
	if k.size > widestPrompt {
		part = k.windows[0]
	}
	marks := map[Square]string{}
	for s := range v.Walks().All() {
		marks[s] = walkMark
	}
	var b strings.Builder
	b.WriteString(k.draw(part, marks))
	b.WriteString("+ can walk there   * flag   ^ v < > shield   ## wall   lower case: no ammo\n")
	fmt.Fprintf(&b, "Moves: %s\n", examples(v))
	fmt.Fprintf(&b, "Turn %d of %d, %s at %s, %s %d. Your move: ",
		v.Turn(), v.p.turnLimit, v.Me(), v.Here(), stockNames[v.Me().Side()], v.Stock())
	return b.String()
}

// examples lists the ways to type a move, with moves that are legal now.
func examples(v *View) string {
	var ways []string
	for s := range v.Walks().All() {
		d := s.minus(v.Here())
		ways = append(ways, fmt.Sprintf("walk %d %d (row, column)", s.Row, s.Col), compassName(d)+" (a direction)")
		break
	}
	for target := range v.Targets().All() {
		ways = append(ways, "shoot "+target.String())
	}
	if v.p.canShield() {
		ways = append(ways, "shield north")
	}
	return strings.Join(append(ways, "pass"), " | ")
}

var (
	compass = map[string]Square{
		"n": {-1, 0}, "s": {1, 0}, "e": {0, 1}, "w": {0, -1},
		"ne": {-1, 1}, "nw": {-1, -1}, "se": {1, 1}, "sw": {1, -1},
	}
	abbreviate = strings.NewReplacer("north", "n", "south", "s", "east", "e", "west", "w")

	verbs = map[string]Action{
		"walk": Walk, "move": Walk, "go": Walk, "shoot": Shoot, "fire": Shoot,
		"shield": Shield, "pass": Pass, "wait": Pass,
	}

	// token matches a word, a number, or one character that is not a separator.
	token = regexp.MustCompile(`[a-z]+|-?[0-9]+|[^\s\pZ,()\[\]-]`)
)

func compassName(step Square) string {
	for name, s := range compass {
		if s == step {
			return name
		}
	}
	return ""
}

// An order is a typed move, split up but not yet checked.
type order struct {
	action  Action
	word    string // the letters after the verb, run together and abbreviated
	numbers []int
}

func split(typed string) order {
	tokens := token.FindAllString(strings.ToLower(typed), -1)
	o := order{action: Walk}
	for i, t := range tokens {
		if action, ok := verbs[t]; ok && i == 0 {
			o.action = action
		} else if n, err := strconv.Atoi(t); err == nil {
			o.numbers = append(o.numbers, n)
		} else if t != "to" && t != "at" {
			o.word += abbreviate.Replace(t)
		}
	}
	return o
}

// parse reads a person's move, and says why one that is illegal cannot be made.
func parse(v *View, typed string) (Move, error) {
	o := split(typed)
	switch {
	case o.action == Pass && o.word == "" && o.numbers == nil:
		return Move{}, nil
	case o.action == Pass:
		return Move{}, errors.New("type pass with nothing after it")
	case o.action == Shield:
		return parseShield(v, o)
	case o.action == Shoot && v.Me().Side() != Attacker:
		return Move{}, errors.New("only attackers shoot")
	case o.action == Shoot && v.Stock() == 0:
		return Move{}, fmt.Errorf("%s has no ammo left", v.Me())
	}
	to, err := o.square(v)
	if err != nil {
		return Move{}, err
	}
	if o.action == Walk && v.Walks().Has(to) || o.action == Shoot && v.Shots().Has(to) {
		return Move{Action: o.action, To: to}, nil
	}
	return Move{}, whyNot(v, o.action, to)
}

func parseShield(v *View, o order) (Move, error) {
	if v.Me().Side() != Defender {
		return Move{}, errors.New("only defenders have shields")
	}
	if v.Stock() == 0 {
		return Move{}, fmt.Errorf("%s has no shields left", v.Me())
	}
	for facing := North; facing <= West; facing++ {
		if compass[o.word] == facing.step() && o.numbers == nil {
			return Move{Action: Shield, Facing: facing}, nil
		}
	}
	return Move{}, errors.New("type shield north, south, east or west")
}

// square finds the square that a walk or shot names.
func (o order) square(v *View) (Square, error) {
	step, isDirection := compass[o.word]
	piece := slices.Index(pieceNames[:], strings.ToUpper(o.word))
	switch {
	case o.word == "" && len(o.numbers) == 2:
		return Square{o.numbers[0], o.numbers[1]}, nil
	case isDirection && len(o.numbers) == 1 && o.numbers[0] > 0:
		return v.Here().along(step, min(o.numbers[0], maxBoard)), nil
	case isDirection && o.numbers == nil:
		to := v.Here().along(step, 1)
		// A shot flies as far as it can, and so hits the first defender in its way.
		for o.action == Shoot && v.Shots().Has(to.along(step, 1)) {
			to = to.along(step, 1)
		}
		return to, nil
	case piece >= 0 && o.numbers == nil:
		if !v.Seen().Has(Piece(piece)) {
			return nowhere, fmt.Errorf("%s cannot see %s", v.Me(), Piece(piece))
		}
		return v.At(Piece(piece)), nil
	}
	return nowhere, fmt.Errorf("that is not a move; type one like these: %s", examples(v))
}

// whyNot explains an illegal walk or shot, from the view alone.
func whyNot(v *View, action Action, to Square) error {
	r := v.Range(v.Me())
	occupant := v.knowledge().pieceOn(to)
	switch {
	case !v.p.onBoard(to):
		return fmt.Errorf("that is off the board, whose rows and columns run from 0 to %d", v.BoardSize()-1)
	case to == v.Here():
		return fmt.Errorf("%s is on %s already; type pass to stay", v.Me(), to)
	case !r.Reaches(v.Here(), to):
		return fmt.Errorf("%s is out of reach: %s reaches %d along a row or column, and %d along a diagonal",
			to, v.Me(), r.Reach, r.DiagonalReach)
	case v.Wall(to):
		return fmt.Errorf("%s is a wall", to)
	case occupant != nil && (action == Walk || occupant.piece.Side() == Attacker):
		return fmt.Errorf("%s stands on %s", occupant.piece, to)
	}
	return fmt.Errorf("a piece or a wall is in the way to %s", to)
}
