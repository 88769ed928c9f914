package battleshipagent

import (
	"math/bits"

	"sweep/sim"
	"sweep/sim/battleship"
)

// A deck holds a board's squares in random order.
type deck struct {
	rand     *sim.Rand
	size     uint64
	dealt    int
	cards    [deckMask + batch]card
	sorted   [deckMask + batch]card
	outcomes [deckMask/batch + 1]uint64 // of each batch
}

// A card is a row times 256, plus a column.
type card uint16

const (
	deckMask = 1<<10 - 1 // above any index, and stands in for the bounds check
	batch    = 4         // places drawn from each random word
)

func newDeck(rand *sim.Rand, size int) *deck {
	d := &deck{rand: rand}
	for row := range card(size) {
		for col := range card(size) {
			d.sorted[d.size] = row<<8 | col
			d.size++
		}
	}
	for n := d.size % batch; n < d.size; n += batch {
		d.outcomes[n/batch] = (n + 1) * (n + 2) * (n + 3) * (n + 4)
	}
	return d
}

// shuffle is an inside-out Fisher-Yates shuffle that takes four places from each
// random word. They are the digits, in a mixed radix, of one number drawn by
// Lemire's multiply-and-reject method, and so are exactly uniform.
func (d *deck) shuffle() {
	d.dealt, d.cards[0] = 0, d.sorted[0]
	// A square number is a multiple of four, or one more.
	for n, size, rand := d.size%batch, d.size, d.rand; n < size; {
		n &= deckMask
		word, outcomes := rand.Uint64(), d.outcomes[n/batch]
		if rest := word * outcomes; rest < outcomes && rest < -outcomes%outcomes {
			continue
		}
		place, word := bits.Mul64(word, n+1)
		d.cards[n], d.cards[place&deckMask] = d.cards[place&deckMask], d.sorted[n]
		place, word = bits.Mul64(word, n+2)
		d.cards[n+1], d.cards[place&deckMask] = d.cards[place&deckMask], d.sorted[n+1]
		place, word = bits.Mul64(word, n+3)
		d.cards[n+2], d.cards[place&deckMask] = d.cards[place&deckMask], d.sorted[n+2]
		place, _ = bits.Mul64(word, n+4)
		d.cards[n+3], d.cards[place&deckMask] = d.cards[place&deckMask], d.sorted[n+3]
		n += batch
	}
}

// deal returns a shot at the next card.
func (d *deck) deal() battleship.Move {
	c := int(d.cards[d.dealt&deckMask])
	d.dealt++
	return fire(c>>8, c&0xff)
}
