package battleship

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sweep/sim"
)

// NoLayout is the value of the layout parameter when no ships are pinned. At any
// other value the placer is never asked to move.
const NoLayout = "none"

const exampleLayout = "A0v4 C3h4"

// squarePattern captures a row letter and a column number.
const squarePattern = `([A-Za-z]) ?([0-9]{1,4})`

var shipPattern = regexp.MustCompile(`^` + squarePattern + ` ?([HhVv]) ?([0-9]{1,4}) ?`)

// squareOf reads what squarePattern captured.
func squareOf(letter, digits string) Square {
	col, _ := strconv.Atoi(digits)
	return Square{int(strings.ToUpper(letter)[0] - 'A'), col}
}

// normalizeLayout spells a layout's ships longest first, then in reading order.
func normalizeLayout(v sim.Value, earlier sim.Values) (sim.Value, error) {
	ships, err := parseLayout(v.String(), earlier.Int("board_size"))
	if ships == nil {
		return sim.TextValue(NoLayout), err
	}
	words := make([]string, len(ships))
	for i, ship := range ships {
		words[i] = ship.String()
	}
	return sim.TextValue(strings.Join(words, " ")), nil
}

// parseLayout returns a legal layout in its standard order, or nil for none.
func parseLayout(text string, size int) ([]Ship, error) {
	words, err := splitList(text)
	if err != nil || len(words) == 0 || isWord(words, NoLayout) {
		return nil, err
	}
	var ships []Ship
	var shipAt grid[uint16] // 1 + an index into ships
	for rest := strings.Join(words, " "); rest != ""; {
		found := shipPattern.FindStringSubmatch(rest)
		if found == nil {
			return nil, fmt.Errorf("cannot read a ship at %.20q; give each as its top left square, h for across or v for down, and its length, such as %q", rest, exampleLayout)
		}
		rest = rest[len(found[0]):]
		ship := Ship{At: squareOf(found[1], found[2]), Heading: headings[strings.ToLower(found[3])]}
		ship.Length, _ = strconv.Atoi(found[4])
		switch typed := strings.TrimSpace(found[0]); {
		case ship.Length == 0:
			return nil, fmt.Errorf("%s has no squares; use a length from 1 to %d", typed, size)
		case !ship.within(size):
			return nil, fmt.Errorf("%s leaves the board, which runs from %s; move it, or use a larger board_size", typed, extent(size))
		}
		for i := range ship.Length {
			at := ship.Square(i)
			if other := shipAt[at.index()]; other != 0 {
				return nil, fmt.Errorf("%v and %v overlap at %v; move one of them", ships[other-1], ship, at)
			}
			shipAt[at.index()] = uint16(len(ships) + 1)
		}
		if ship.Length == 1 {
			ship.Heading = Across
		}
		ships = append(ships, ship)
	}
	slices.SortFunc(ships, func(a, b Ship) int { return cmp.Or(b.Length-a.Length, a.At.index()-b.At.index()) })
	return ships, nil
}

// extent names a board's first and last squares.
func extent(size int) string { return "A0 to " + Square{size - 1, size - 1}.String() }
