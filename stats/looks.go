package stats

// A look is a count of games at which a study may decide. Fixed counts keep results free
// of workers and timing.

// earlyLooks are few, since each costs a stored record for every cell and pair.
var earlyLooks = []int64{20, 50, 100, 200, 500}

// NextLook returns the first look after some games: an early one, or else a [NextRound].
func NextLook(games int64) int64 {
	for _, look := range earlyLooks {
		if look > games {
			return look
		}
	}
	return NextRound(games)
}

// NextRound returns the first of the round counts that is above games: 1, 2, 3, 5 and 7
// thousand, and then 1, 1.5, 2, 3, 4, 5 and 7 times each further power of ten.
func NextRound(games int64) int64 {
	for tenth := int64(100); ; tenth *= 10 {
		for _, step := range [...]int64{10, 15, 20, 30, 40, 50, 70} {
			if round := step * tenth; round > games && round != 1500 && round != 4000 {
				return round
			}
		}
	}
}

// NextCloseLook is for a study that should stop within a few percent of the games that it
// needs. Its looks are 10 games apart or up to 10%, and include those of [NextLook].
func NextCloseLook(games int64) int64 {
	if games < earlyLooks[0] {
		return earlyLooks[0]
	}
	for power := int64(10); ; power *= 10 {
		for _, step := range [...]int64{power, 2 * power, 5 * power} {
			if next := (games/step + 1) * step; next <= 25*step {
				return min(next, NextLook(games))
			}
		}
	}
}
