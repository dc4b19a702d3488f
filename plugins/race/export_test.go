package race

// UsualLimits are those of the product. TightLimits make the smallest kernels take every way.
var UsualLimits, TightLimits = limits, thresholds{firstCompaction: 600, fullHistory: limits.fullHistory, minOwned: 1, batchBacklog: 2000, launchBacklog: 1000}

// SetLimits replaces them until a test ends.
func SetLimits(t interface{ Cleanup(func()) }, to thresholds) {
	limits = to
	t.Cleanup(func() { limits = UsualLimits })
}
