package pixels

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/jpeg"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"anneal/internal/io/answer"
	"anneal/internal/sa"
	"anneal/internal/sa/satest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func fill(pix []byte, rng *sa.Rand) {
	for i := range pix {
		pix[i] = byte(rng.IntN(256))
	}
}

func noise(width, height int, rng *sa.Rand) *Instance {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	fill(picture.Pix, rng)
	return must(Read(must(Encode(picture))))
}

func solve(t *testing.T, in *Instance, settings sa.Settings) answer.Answer {
	t.Helper()
	ans, _, err := in.Solve(sa.NewRun(t.Context(), settings))
	if err != nil {
		t.Fatal(err)
	}
	return ans
}

func TestMoves(t *testing.T) {
	rng := sa.NewRand(1)
	for range 50 {
		in := noise(1+rng.IntN(6), 1+rng.IntN(6), rng)
		origins := in.mortonOrder()
		c := newArrangement(in, origins)
		satest.CheckMoves(t, c, func() float64 {
			laid := Instance{Width: in.Width, Height: in.Height}
			for _, cell := range c.cells {
				if cell.rank != border {
					laid.colours = append(laid.colours, in.colours[origins[cell.rank]])
				}
			}
			return laid.energy()
		}, 100, 500)
	}
}

func TestRanksFollowMortonsCurve(t *testing.T) {
	in := noise(40, 30, sa.NewRand(8))
	position := func(place uint32) (key uint32) {
		c := narrow(in.colours[place])
		for bit := 7; bit >= 0; bit-- {
			for _, channel := range []uint8{c.A, c.G, c.R, c.B} {
				key = key<<1 | uint32(channel>>bit&1)
			}
		}
		return key
	}
	if !slices.IsSortedFunc(in.mortonOrder(), func(a, b uint32) int { return cmp.Compare(position(a), position(b)) }) {
		t.Error("the ranks are out of order")
	}
}

// leastEnergy tries every order of the pixels from place i on.
func leastEnergy(in *Instance, i int) float64 {
	least, c := in.energy(), in.colours
	for j := i; j < len(c); j++ {
		c[i], c[j] = c[j], c[i]
		least = min(least, leastEnergy(in, i+1))
		c[i], c[j] = c[j], c[i]
	}
	return least
}

func TestTinyPicturesEqualBruteForce(t *testing.T) {
	rng := sa.NewRand(2)
	for _, size := range [][2]int{{2, 1}, {1, 5}, {2, 2}, {3, 2}, {2, 4}, {7, 1}} {
		in := noise(size[0], size[1], rng)
		if got, want := solve(t, in, sa.Settings{}).Value, leastEnergy(in, 0); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v: energy %v, want %v", size, got, want)
		}
	}
}

// census counts a file's colours, with those of translucent pixels as they are stored.
func census(t *testing.T, file []byte) map[[4]uint32]int {
	t.Helper()
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	counts, size := map[[4]uint32]int{}, picture.Bounds().Size()
	for i := range size.X * size.Y {
		var key [4]uint32
		switch c := picture.At(i%size.X, i/size.X).(type) {
		case color.NRGBA:
			key = [4]uint32{uint32(c.R) * 0x101, uint32(c.G) * 0x101, uint32(c.B) * 0x101, uint32(c.A) * 0x101}
		case color.NRGBA64:
			key = [4]uint32{uint32(c.R), uint32(c.G), uint32(c.B), uint32(c.A)}
		case color.YCbCr:
			key[0], key[1], key[2], key[3] = color.RGBAModel.Convert(c).RGBA()
		default:
			key[0], key[1], key[2], key[3] = c.RGBA()
		}
		counts[key]++
	}
	return counts
}

func TestOutputHoldsExactlyTheInputsPixels(t *testing.T) {
	rng, bounds := sa.NewRand(3), image.Rect(0, 0, 9, 5)
	flat, deep, grey := image.NewNRGBA(bounds), image.NewNRGBA64(bounds), image.NewGray16(bounds)
	fill(flat.Pix, rng)
	fill(deep.Pix, rng)
	fill(grey.Pix, rng)
	indexed := image.NewPaletted(bounds, color.Palette{color.NRGBA{200, 100, 7, 3}, color.NRGBA{1, 2, 3, 255}})
	indexed.Pix[4] = 1
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, flat, nil); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{
		"translucent": must(Encode(flat)), "16 bits": must(Encode(deep)), "grey": must(Encode(grey)),
		"palette": must(Encode(indexed)), "JPEG": photo.Bytes(),
	} {
		in := must(Read(file))
		ans := solve(t, in, sa.Settings{Steps: 5000, Variant: sa.Variant{Replicas: 2}})
		out := must(in.PNG(ans))
		if !maps.Equal(census(t, file), census(t, out)) {
			t.Errorf("%s: the pixels have changed", name)
		}
		if score := must(Scorer{in}.Score(Recognize(out)[0])); math.Abs(score.Value-ans.Value) > 1e-6 {
			t.Errorf("%s: the picture's energy is %v, not %v", name, score.Value, ans.Value)
		}
	}
}

func TestSlowerCoolingIsSmoother(t *testing.T) {
	in := must(Read(must(Generate(nil, 48, sa.NewRand(4)))))
	fast, slow := solve(t, in, sa.Settings{Steps: 10_000}).Value, solve(t, in, sa.Settings{}).Value
	if fast > in.energy() || slow > fast/2 {
		t.Errorf("energy %v at first, %v after a fast cooling and %v after a slow one", in.energy(), fast, slow)
	}
}

func paint(side int, colour func(x, y int) color.NRGBA) *Instance {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		picture.SetNRGBA(i%side, i/side, colour(i%side, i/side))
	}
	return must(Read(must(Encode(picture))))
}

// gradient runs through red one way and green the other, with up to so much noise in its blue.
func gradient(noise int, rng *sa.Rand) *Instance {
	return paint(48, func(x, y int) color.NRGBA {
		return color.NRGBA{R: uint8(5 * x), G: uint8(5 * y), B: uint8(rng.IntN(noise + 1)), A: 0xff}
	})
}

func TestResultIsNeverWorseThanTheInput(t *testing.T) {
	in := gradient(0, sa.NewRand(6))
	for _, settings := range []sa.Settings{
		{}, {Steps: 1}, {Steps: 5000}, {Steps: 5000, AnnealOnly: true}, {Steps: 5000, Restarts: 2},
		{Steps: 5000, Variant: sa.Variant{Replicas: 3}}, {Steps: 5000, Schedule: sa.Schedule{ST: 1000}},
	} {
		if got := solve(t, in, settings).Value; got > in.energy() {
			t.Errorf("%+v: energy %v, from %v", settings, got, in.energy())
		}
	}
}

func TestSmoothPicturesAreImproved(t *testing.T) {
	rng := sa.NewRand(7)
	// The hard edges of the tiles call for a heat that melts them, which a short run cannot rebuild.
	tiles := paint(48, func(x, y int) color.NRGBA {
		return color.NRGBA{R: uint8(x / 24 * 240), G: uint8(y / 24 * 240), B: uint8(rng.IntN(16)), A: 0xff}
	})
	for name, in := range map[string]*Instance{"gradient": gradient(40, rng), "tiles": tiles} {
		if got := solve(t, in, sa.Settings{Steps: 200_000}).Value; got > 0.95*in.energy() {
			t.Errorf("%s: energy %v, from %v", name, got, in.energy())
		}
	}
}

// The best arrangement is two halves. Most pixels soon lie inside a region, and moves must not be spent there.
func TestTwoColoursFormLargeRegions(t *testing.T) {
	const side = 48
	in := paint(side, func(x, y int) color.NRGBA {
		shade := uint8((x + y) % 2 * 0xff)
		return color.NRGBA{R: shade, G: shade, B: shade, A: 0xff}
	})
	halves, sum := side*0xff*math.Sqrt(3), 0.0
	const seeds = 8
	for seed := range uint64(seeds) {
		sum += solve(t, in, sa.Settings{Seed: seed}).Value
	}
	if mean := sum / seeds; mean > 4*halves {
		t.Errorf("mean energy %v, where two halves have %v", mean, halves)
	}
}

func TestAJPEGIsTurnedAsItsExifSays(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 16, 8))
	for i := range stored.Pix {
		stored.Pix[i] = uint8(i % 16 / 8 * 0xff) // black on the left, white on the right
	}
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, stored, nil); err != nil {
		t.Fatal(err)
	}
	// An APP1 segment with one entry: orientation 6, a quarter turn clockwise.
	const exif = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	in := must(Read(slices.Insert(photo.Bytes(), 2, []byte(exif)...)))
	top, bottom := narrow(in.colours[0]), narrow(in.colours[len(in.colours)-in.Width])
	if in.Width != 8 || in.Height != 16 || top.R > 5 || bottom.R < 250 {
		t.Errorf("%d×%d, from %v at the top to %v at the bottom", in.Width, in.Height, top, bottom)
	}
}

func TestRunWithNoTimeKeepsThePicture(t *testing.T) {
	file := must(Generate(nil, 8, sa.NewRand(5)))
	in := must(Read(file))
	if got := solve(t, in, sa.Settings{Deadline: time.Unix(1, 0)}); !bytes.Equal(must(in.PNG(got)), file) {
		t.Error("the picture has changed")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(must(Generate(nil, 3, sa.NewRand(1))))
	f.Add(photoWith(image.NewGray(image.Rect(0, 0, 2, 3)), "\x01\x01"+profileOf("GRAY", 128)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if config, _, _ := image.DecodeConfig(bytes.NewReader(data)); config.Width*config.Height > 1e4 {
			return // too slow to be worth it
		}
		if in, err := Read(data); err == nil && len(in.colours) != in.Width*in.Height {
			t.Errorf("%d pixels in %d×%d", len(in.colours), in.Width, in.Height)
		}
	})
}

func TestCellsKnowTheirEdges(t *testing.T) {
	rng := sa.NewRand(9)
	in := noise(7, 5, rng)
	a := newArrangement(in, in.mortonOrder())
	for move := range 3000 {
		limit, before := 200*rng.Float64(), a.Cost()
		if after, taken := a.Try(rng, limit); taken && after-before > limit+1e-9 {
			t.Fatalf("a rise of %v passed a limit of %v", after-before, limit)
		}
		if move%100 == 0 {
			a.Restore()
		}
		for p, c := range a.cells {
			if c.rank != border && (math.Abs(c.edges-a.edgesOf(p, c.colour)) > 1e-9 || a.places[c.rank] != int32(p)) {
				t.Fatalf("after move %d, place %d holds %+v", move, p, c)
			}
		}
	}
}
