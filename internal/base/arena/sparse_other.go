//go:build !linux

package arena

const unreserved = 0

func fillLazily([]byte, byte) bool { return false }
