package stats

// NextLook returns the first count above games at which play may stop early:
// 1, 2, 3, 5 and 7 thousand, and then 1, 1.5, 2, 3, 4, 5 and 7 times each
// further power of ten. Fixed counts keep results free of workers and timing.
func NextLook(games int64) int64 {
	for tenth := int64(100); ; tenth *= 10 {
		for _, step := range [...]int64{10, 15, 20, 30, 40, 50, 70} {
			if look := step * tenth; look > games && look != 1500 && look != 4000 {
				return look
			}
		}
	}
}

// Clip returns the interval with its bounds kept from low to high.
func (in Interval) Clip(low, high float64) Interval {
	return Interval{in.Value, max(in.Low, low), min(in.High, high)}
}
