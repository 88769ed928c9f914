package battleship

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sweep/sim"
)

const classicFleet = "5 4 3 3 2"

var autoFleet = []int{3, 3, 4, 3, 3, 4}

// maxText bounds a fleet or layout in bytes. The longest layout, a ship on
// every square of the largest board, takes under half of it.
const maxText = 10_000

// Fleet returns the ships' lengths, longest first, from a [sim.Seat]'s settings.
func Fleet(settings sim.Values) []int {
	fleet, err := parseFleet(settings.Text("fleet"), settings.Int("board_size"))
	if err != nil {
		panic(fmt.Sprintf("battleship: the settings were not resolved: fleet: %v", err))
	}
	return fleet
}

// normalizeFleet spells a fleet as its lengths, longest first.
func normalizeFleet(v sim.Value, earlier sim.Values) (sim.Value, error) {
	size := earlier.Int("board_size")
	fleet, err := parseFleet(v.String(), size)
	if err != nil {
		return v, err
	}
	pinned, err := parseLayout(earlier.Text("layout"), size)
	if err != nil {
		return v, err
	}
	if pinned != nil {
		fleet = fleet[:0]
		for _, ship := range pinned {
			fleet = append(fleet, ship.Length)
		}
	}
	if fleet[0] > size {
		return v, fmt.Errorf("a ship of %d is longer than the board; use lengths from 1 to %d, or a larger board_size", fleet[0], size)
	}
	return sim.TextValue(spellFleet(fleet)), nil
}

// parseFleet returns one or more lengths, longest first. The size only decides
// what "auto" means.
func parseFleet(text string, size int) ([]int, error) {
	const form = `give the ships' lengths, such as "` + classicFleet + `", or "classic" or "auto"`
	words, err := splitList(text)
	if err != nil {
		return nil, err
	}
	var fleet []int
	switch {
	case len(words) == 0:
		return nil, fmt.Errorf("there are no ships; %s", form)
	case isWord(words, "auto"):
		fleet, words = slices.Clone(autoFleet[:min(size-2, len(autoFleet))]), nil
	case isWord(words, "classic"):
		words = strings.Fields(classicFleet)
	}
	for _, word := range words {
		length, err := strconv.Atoi(word)
		if err != nil || length < 1 || length > MaxSize {
			return nil, fmt.Errorf("%.20q is not a length from 1 to %d; %s", word, size, form)
		}
		fleet = append(fleet, length)
	}
	slices.Sort(fleet)
	slices.Reverse(fleet)
	return fleet, nil
}

// splitList returns the words between spaces and commas.
func splitList(text string) ([]string, error) {
	if len(text) > maxText {
		return nil, fmt.Errorf("the text is %d bytes long; use at most %d", len(text), maxText)
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }), nil
}

func isWord(words []string, word string) bool {
	return len(words) == 1 && strings.EqualFold(words[0], word)
}

func spellFleet(fleet []int) string {
	words := make([]string, len(fleet))
	for i, length := range fleet {
		words[i] = strconv.Itoa(length)
	}
	return strings.Join(words, " ")
}

// total returns the number of squares that a fleet covers.
func total(fleet []int) (squares int) {
	for _, length := range fleet {
		squares += length
	}
	return squares
}
