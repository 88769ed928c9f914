package sim

import "fmt"

// Places is the order in which the sides finished. Each has a place from 1, the
// best, to [MaxSides], and sides that tie have the same one. A side with no place
// finished behind all that have one. The zero Places gives none.
type Places uint32

const (
	placeBits = 4
	placeMask = 1<<placeBits - 1
)

// Of returns a side's place, or 0 if it has none.
func (p Places) Of(side int) int { return int(p >> (side * placeBits) & placeMask) }

// Set gives a side a place. It panics unless that is from 1 to [MaxSides].
func (p *Places) Set(side, place int) {
	if place < 1 || place > MaxSides {
		panic(fmt.Sprintf("side %d was given place %d, and places run from 1 to %d", side, place, MaxSides))
	}
	shift := side * placeBits
	*p = *p&^(placeMask<<shift) | Places(place)<<shift
}

// First returns the sides that have the best place.
func (p Places) First() Sides {
	var first Sides
	best := MaxSides
	for side := range MaxSides {
		switch place := p.Of(side); {
		case place == 0 || place > best:
		case place == best:
			first |= Only(side)
		default:
			first, best = Only(side), place
		}
	}
	return first
}

// settlePlaces checks a result that has Places, and fills in any missing Winners.
func (m *Match) settlePlaces(result Result) (Result, error) {
	for side := range MaxSides {
		if result.Places.Of(side) != 0 && !m.seated.Has(side) {
			return result, fmt.Errorf("the game gave a place to side %d, and no such side is playing", side)
		}
	}
	first := result.Places.First()
	if result.Winners == 0 {
		result.Winners = first
	}
	if result.Winners&first == 0 {
		return result, fmt.Errorf("the game gave the best of its Places to none of its Winners; 1 is the best place, and %d the worst", MaxSides)
	}
	return result, nil
}
