package stats

import "math"

// Pool returns the evidence of several independent means together. If all have the same
// [Evidence.Count], its bounds are on the plain average of those means.
func Pool(parts ...Evidence) Evidence {
	all := parts[0]
	for _, part := range parts[1:] {
		all.Sample = all.with(part.N, part.Mean)
		all.Spread += part.Spread
		all.Unknown += part.Unknown
		all.Fall += part.Fall
		all.Rise += part.Rise
		all.Min = min(all.Min, part.Min)
		all.Max = max(all.Max, part.Max)
	}
	return all
}

// Average returns a sample whose mean is the plain average of some independent samples' means,
// and is as uncertain as that average, whatever their sizes. It is empty if any of them is.
func Average(parts ...Sample) Sample {
	var mean, inverseSizes, variance float64 // the last is that of the sum of the means
	for _, part := range parts {
		if part.N == 0 {
			return Sample{}
		}
		n := float64(part.N)
		mean += part.Mean
		inverseSizes += 1 / n
		variance += part.Spread / (n * n)
	}
	count := float64(len(parts))
	n := math.Round(count * count / inverseSizes)
	return Sample{N: int64(n), Mean: mean / count, Spread: variance * n * n / (count * count)}
}

// JoinLifts averages some lifts. The groups are independent, but those within one may rest on
// the same deals. Its Weight is lowered to allow for that: by the Cauchy–Schwarz inequality,
// n lifts that move together vary no more than n times as much as they would apart.
func JoinLifts(groups [][]PooledLift) PooledLift {
	var weight, sum, inflated float64
	for _, group := range groups {
		for _, lift := range group {
			weight += lift.Weight
			sum += lift.Sum
			inflated += float64(len(group)) * lift.Weight
		}
	}
	kept := weight / inflated
	return PooledLift{Weight: kept * weight, Sum: kept * sum}
}
