package race

// UsualLimits are those of the product. TightLimits make the smallest kernels take every way.
var UsualLimits, TightLimits = limits, thresholds{firstCompaction: 600, fullHistory: limits.fullHistory, minOwned: 1, batchBacklog: 2000, launchBacklog: 1000}

// ThinningLimits have the history of a large area thinned as soon as it is full.
var ThinningLimits = func() thresholds {
	own := limits
	own.thinningCost = 0
	return own
}()

// SetLimits replaces them until a test ends.
func SetLimits(t interface{ Cleanup(func()) }, to thresholds) {
	limits = to
	t.Cleanup(func() { limits = UsualLimits })
}
