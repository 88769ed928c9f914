// Package patch searches for the fewest changes to some numbers that bring every goal into
// its band. It knows no game and stores nothing: a caller asks a [Search] what to play, plays
// that on fresh deals, and tells it the result.
//
// The search first screens. Each matchup plays many random patches that each change about a
// fifth of its numbers, and one regression (fit.go) learns from all of them what each change
// does. It then refines, in rounds. Each matchup has a belief (belief.go) that starts from
// that fit, and is corrected by the patches that it plays. Each round proposes the patch that
// the beliefs like best (propose.go), and plays it where they are least sure.
//
// What it returns is an opinion. Only a check on other deals proves a patch.
package patch

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"sweep/stats"
)

// A Problem says what may change, what can be played, and what is wanted.
type Problem struct {
	Numbers  []Number
	Matchups []Matchup
	Measures []Measure
	Goals    []Goal
	// MaxChanges limits a patch, unless it is 0.
	MaxChanges int
	// Allows, if set, says whether a patch may be played at all.
	Allows func(Patch) bool
	// Mend, if set, is for numbers that cannot move alone. It returns a patch with the others
	// changed to suit it, in one of many ways.
	Mend func(Patch, *rand.Rand) Patch
	// ProofGames is about how many games a later check can give a goal that is hard to prove.
	// The fewer they are, the further inside its band the search aims. 0 stands for plenty.
	ProofGames int64
}

// A Number is one that may change.
type Number struct {
	// Column groups numbers that should act alike, such as all the cards' costs. It is from 0.
	Column int
	// Owner is the one holder for which it is in play, or Everybody.
	Owner int
	Steps []Step
	// Unordered says that one step tells nothing of another, as with words. Each has the Size 1.
	Unordered bool
}

// Everybody owns a number that is in play in every matchup.
const Everybody = -1

// A Step is a value that a number may take in place of its own.
type Step struct {
	// Size is how far that is, from -1 to 1, where 1 is the most that the number may move.
	Size float64
	// Cost is what it adds to the size of a patch: 1, if changes are simply counted.
	Cost float64
}

// A Matchup is something that can be played: two decks, say, or just one cell.
type Matchup struct {
	// Holders has those whose numbers are in play, at least one.
	Holders []int
}

// A Measure is a mean that each matchup's games give.
type Measure struct {
	// Rate says that it lies from 0 to 1.
	Rate bool
	// Opposed says that it is the score of the holder in one Place, which the others' gains lower.
	Opposed bool
	Place   int
}

// A Goal wants the mean of some terms to lie in a band. Either end may be infinite.
type Goal struct {
	Terms    []Term
	Min, Max float64
}

// A Term is one measure in one matchup. Flip takes a rate from the other holder's side.
type Term struct {
	Matchup, Measure int
	Flip             bool
}

// A Change gives a number one of its steps.
type Change struct{ Number, Step int }

// A Patch has changes to different numbers, in the order of those.
type Patch []Change

// with returns a copy that has one more change.
func (p Patch) with(c Change) Patch {
	at, _ := slices.BinarySearchFunc(p, c, func(a, b Change) int { return cmp.Compare(a.Number, b.Number) })
	return slices.Insert(slices.Clone(p), at, c)
}

func (p Patch) changes(number int) bool {
	return slices.ContainsFunc(p, func(c Change) bool { return c.Number == number })
}

// A Trial is some games of a matchup, to be played on deals that no other trial has had.
type Trial struct {
	Matchup int
	// Patch has only the changes that are in play there.
	Patch Patch
	Games int64
	// Index numbers the screen's trials within their matchup. With a larger budget, the same
	// index has the same patch, and at least as many games.
	Index int
}

// A Result is a trial with a sample for each measure, or with none if the game failed at it.
type Result struct {
	Trial
	Samples []stats.Sample
}

// Moves lists how far a number may move, from -down to up without 0. If either way has more than
// the most, it picks some, which lie closer together near 0.
func Moves(down, up, most int) (moves []int) {
	for _, way := range [][2]int{{-1, down}, {1, up}} {
		sign, reach, last := way[0], way[1], 0
		for i := 1; i <= min(reach, most); i++ {
			share := float64(i) / float64(most)
			last = max(last+1, int(float64(reach)*share*math.Sqrt(share)))
			moves = append(moves, sign*last)
		}
	}
	slices.Sort(moves)
	return moves
}

// Digest returns a hash of an earlier one and some results. It leaves out the last digits, in
// which processors may differ.
func Digest(earlier string, results []Result) string {
	hash := sha256.New()
	fmt.Fprintln(hash, earlier)
	for _, r := range results {
		fmt.Fprintln(hash, r.Matchup, r.Patch.hash())
		for _, s := range r.Samples {
			fmt.Fprintf(hash, "%d %.9g\n", s.N, s.Mean)
		}
	}
	return fmt.Sprintf("%.12x", hash.Sum(nil))
}

// Cost returns the size of a patch.
func (p *Problem) Cost(patch Patch) (cost float64) {
	for _, c := range patch {
		cost += p.step(c).Cost
	}
	return cost
}

// InPlay returns those of a patch's changes that a matchup feels.
func (p *Problem) InPlay(patch Patch, matchup int) Patch {
	var felt Patch
	for _, c := range patch {
		if p.touches(c.Number, matchup) {
			felt = append(felt, c)
		}
	}
	return felt
}

func (p *Problem) step(c Change) Step { return p.Numbers[c.Number].Steps[c.Step] }

func (p *Problem) mend(patch Patch, random *rand.Rand) Patch {
	if p.Mend == nil {
		return patch
	}
	return p.Mend(patch, random)
}

func (p *Problem) touches(number, matchup int) bool {
	owner := p.Numbers[number].Owner
	return owner == Everybody || slices.Contains(p.Matchups[matchup].Holders, owner)
}

// hash is the same for a patch's changes in any order, and can be added to.
func (p Patch) hash() (sum uint64) {
	for _, c := range p {
		sum += c.hash()
	}
	return sum
}

// hash is the finaliser of SplitMix64.
func (c Change) hash() uint64 {
	x := uint64(c.Number)<<32 + uint64(c.Step) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
