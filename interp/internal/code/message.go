package code

import (
	"sync"
	"sync/atomic"
)

// Messages holds what a launch's work-items have put together so far for AMD's printf, which takes
// several calls. It ends with the launch, since a work-item may stop between two of them.
type Messages struct {
	last atomic.Uint64
	mu   sync.Mutex
	open map[uint64][]MessagePart // by number
}

// A MessagePart is a format or an argument: a word or, for a string, its address and its text.
type MessagePart struct {
	Bits uint64
	Text []byte
}

// Begin returns the number of a new message.
func (m *Messages) Begin() uint64 { return m.last.Add(1) }

// Append adds parts to a message.
func (m *Messages) Append(number uint64, parts []MessagePart) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.open == nil {
		m.open = map[uint64][]MessagePart{}
	}
	m.open[number] = append(m.open[number], parts...)
}

// Take removes a message, and returns its parts.
func (m *Messages) Take(number uint64) []MessagePart {
	m.mu.Lock()
	defer m.mu.Unlock()
	parts := m.open[number]
	delete(m.open, number)
	return parts
}
