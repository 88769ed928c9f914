package battleship

import (
	"fmt"
	"regexp"
	"strings"
)

func prompt(v *View) string {
	if v.next == 0 {
		return fmt.Sprintf("%s\nAfloat: %s. Ammo: %d.\nFire at (%s): ", v.text(), spellFleet(v.Afloat()), v.AmmoLeft(), extent(v.size))
	}
	if len(legalMoves(v, nil)) == 0 {
		return fmt.Sprintf("%s\nThere is no room left for the ship of %d. Quit, and start again: ", v.text(), v.next)
	}
	return fmt.Sprintf("%s\nStill to place: %s.\nPlace the ship of %d (A0h lies across from A0, and A0v down): ",
		v.text(), spellFleet(v.fleet[len(v.ships):]), v.next)
}

// movePattern matches a square, then perhaps a heading, and after that perhaps a
// length, as in a layout.
var movePattern = regexp.MustCompile(`^` + squarePattern + `(?: ?([HhVv]) ?([0-9]*))?$`)

// parseTyped lets a person waste a shot on a square shot before, as the rules
// do, but takes a square off the board for a slip of the finger.
func parseTyped(v *View, typed string) (Move, error) {
	words, err := splitList(typed)
	if err != nil {
		return Move{}, err
	}
	found := movePattern.FindStringSubmatch(strings.Join(words, " "))
	switch {
	case v.next == 0 && (found == nil || found[3] != ""):
		return Move{}, fmt.Errorf("type a row letter and a column number, from %s", extent(v.size))
	case found == nil || v.next > 1 && found[3] == "":
		return Move{}, fmt.Errorf("type the ship's top left square, from %s, then h for across or v for down", extent(v.size))
	}
	move := Move{squareOf(found[1], found[2]), headings[strings.ToLower(found[3])]}
	if v.next == 1 {
		move.Heading = Across
	}
	switch ship := (Ship{move.At, move.Heading, v.next}); {
	case !move.At.within(v.size):
		return Move{}, fmt.Errorf("%s%s is off the board, which runs from %s", strings.ToUpper(found[1]), found[2], extent(v.size))
	case v.next == 0:
	case found[4] != "" && found[4] != fmt.Sprint(v.next):
		return Move{}, fmt.Errorf("ships are placed longest first, and the next is %d long", v.next)
	case !ship.within(v.size):
		return Move{}, fmt.Errorf("a ship of %d at %v would leave the board", v.next, move)
	case !v.CanPlace(move):
		return Move{}, fmt.Errorf("a ship of %d at %v would overlap another", v.next, move)
	}
	return move, nil
}
