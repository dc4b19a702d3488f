package race

// thresholds says when the check changes from one way of working to another. No finding depends on
// them, which tests show by making them small.
type thresholds struct {
	// firstCompaction is the size at which a log is first compacted, and crowding how many times its
	// span a site must have accessed to be transposed then.
	firstCompaction, crowding int64
	// fewLines is how many disputed lines any area may have, and still be replayed only at the end.
	fewLines int64
	// History is thinned once it has fullHistory bytes, and thinningCost times its area.
	fullHistory, thinningCost int64
	// keptHistory is how much of it an area keeps while the check speculates.
	keptHistory int64
	// minOwned is how many records must be spared their stamps for a summary to pay.
	minOwned int
	// The bytes of backlog at which a batch, and a launch, wake all the same.
	batchBacklog, launchBacklog int64
}

var limits = thresholds{
	firstCompaction: 2 << 20, crowding: 2, fewLines: 64, fullHistory: 12 << 20, thinningCost: 3, minOwned: 6,
	keptHistory: 128 << 10, batchBacklog: 8 << 20, launchBacklog: 64 << 20,
}
