package pixels

import "anneal/internal/radix"

// mortonOrder returns the places of the input, in the order of their colours along Morton's curve.
func (in *Instance) mortonOrder() []uint32 {
	return radix.Order(len(in.colours), func(i int) uint32 {
		c := narrow(in.colours[i])
		return interleave(c.A)<<3 | interleave(c.G)<<2 | interleave(c.R)<<1 | interleave(c.B)
	})
}

// interleave moves bit i of a byte to bit 4i.
func interleave(b uint8) uint32 {
	x := uint32(b)
	x = (x | x<<12) & 0x000f000f
	x = (x | x<<6) & 0x03030303
	return (x | x<<3) & 0x11111111
}
