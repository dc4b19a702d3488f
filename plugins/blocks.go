package plugins

import "sync"

// CountBlocks returns the subscription of a BlockWatcher that only wants to know, when the launch
// ends, how many work-items entered each of Launch.Blocks.
func CountBlocks(l *Launch, end func(entered []int64)) Subscription {
	var mu sync.Mutex
	var byRunner [][]int64
	return Subscription{
		Events: func(Runner) Events {
			entered := make([]int64, len(l.Blocks))
			mu.Lock()
			defer mu.Unlock()
			byRunner = append(byRunner, entered)
			return Events{Block: func(b *Block) { entered[b.Block.ID] += b.Times * int64(b.Lanes.Count()) }}
		},
		End: func() {
			total := make([]int64, len(l.Blocks))
			for _, entered := range byRunner {
				for id, n := range entered {
					total[id] += n
				}
			}
			end(total)
		},
	}
}
