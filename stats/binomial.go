package stats

// QuantileRanks returns the ranks, from 1, of the two among n sorted values that enclose a
// true quantile, whatever the distribution. Share is above 0 and below 1. Where the values
// are too few, low is 0 or high is n + 1.
func QuantileRanks(n int64, share, confidence float64) (low, high int64) {
	tail := (1 - confidence) / 2
	return binomialQuantile(n, share, tail), n + 1 - binomialQuantile(n, 1-share, tail)
}

// binomialQuantile returns the least k for which the chance of at most k hits in n trials is
// above tail. It adds up the terms, since gonum's Binomial.CDF is wrong from about 10⁹ trials.
// That takes some 30 steps for each standard deviation.
func binomialQuantile(n int64, p, tail float64) int64 {
	// Weights are in parts of the likeliest count's chance.
	const negligible = 1e-25
	odds := p / (1 - p)
	rise := func(k int64) float64 { return odds * float64(n-k) / float64(k+1) } // from k to k + 1
	mode := min(n, int64(float64(n+1)*p))

	total := 0.0
	for k, weight := mode, 1.0; weight > negligible; k++ {
		total += weight
		weight *= rise(k)
	}
	k, weight := mode, 1.0
	for k > 0 && weight > negligible {
		k--
		weight /= rise(k)
		total += weight
	}
	for below := weight; k < n && below <= tail*total; k++ {
		weight *= rise(k)
		below += weight
	}
	return k
}
