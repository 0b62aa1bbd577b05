package points

import "gonum.org/v1/gonum/spatial/r3"

// symmetric is a symmetric 3×3 matrix. Unlike gonum's it is a plain value,
// which a loop over a million points needs.
type symmetric struct{ xx, yy, zz, xy, xz, yz float64 }

// addAcross adds f·(|d|²I - ddᵀ), which is 0 along d and f·|d|² across it.
func (m *symmetric) addAcross(f float64, d r3.Vec) {
	e := r3.Scale(f, d)
	xx, yy, zz := e.X*d.X, e.Y*d.Y, e.Z*d.Z
	m.xx += yy + zz
	m.yy += xx + zz
	m.zz += xx + yy
	m.xy -= e.X * d.Y
	m.xz -= e.X * d.Z
	m.yz -= e.Y * d.Z
}

func (m symmetric) plus(n symmetric) symmetric {
	return symmetric{m.xx + n.xx, m.yy + n.yy, m.zz + n.zz, m.xy + n.xy, m.xz + n.xz, m.yz + n.yz}
}

// affine returns f·m + shift·I.
func (m symmetric) affine(f, shift float64) symmetric {
	return symmetric{f*m.xx + shift, f*m.yy + shift, f*m.zz + shift, f * m.xy, f * m.xz, f * m.yz}
}

func (m symmetric) trace() float64 { return m.xx + m.yy + m.zz }

func (m symmetric) times(v r3.Vec) r3.Vec {
	return r3.Vec{
		X: m.xx*v.X + m.xy*v.Y + m.xz*v.Z,
		Y: m.xy*v.X + m.yy*v.Y + m.yz*v.Z,
		Z: m.xz*v.X + m.yz*v.Y + m.zz*v.Z,
	}
}

// solve returns m⁻¹v by Gaussian elimination, for a positive definite m.
func (m symmetric) solve(v r3.Vec) r3.Vec {
	a, b := m.xy/m.xx, m.xz/m.xx
	yy, yz := m.yy-a*m.xy, m.yz-a*m.xz
	c, vy := yz/yy, v.Y-a*v.X
	z := (v.Z - b*v.X - c*vy) / (m.zz - b*m.xz - c*yz)
	y := vy/yy - c*z
	return r3.Vec{X: v.X/m.xx - a*y - b*z, Y: y, Z: z}
}
