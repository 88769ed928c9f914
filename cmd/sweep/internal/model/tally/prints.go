package tally

// Prints has a fingerprint of each of some games in a row: a hash of its result,
// its metrics, any story and every move of a bot. They are stored, so the hash must not change.
type Prints []byte

const printSize = 2 // bytes

// Games returns the number of games that have a fingerprint.
func (p Prints) Games() int64 { return int64(len(p) / printSize) }

// Differ returns the first game, counted from 0, whose fingerprints differ. It
// looks only at the games that both have.
func (p Prints) Differ(other Prints) (game int64, differ bool) {
	for i := range min(len(p), len(other)) {
		if p[i] != other[i] {
			return int64(i / printSize), true
		}
	}
	return 0, false
}
