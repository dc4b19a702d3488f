package memory

// TexelSize returns the bytes in one texel, or 0 for a format that is not supported.
func (i *Image) TexelSize() int { return 0 }
