package pack

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/dsh-retake/dsh-retake/shared/proptest"
)

type fataler interface{ Fatal(args ...any) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func noise(seed byte, length int) []byte {
	data := make([]byte, length)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

// packOf packs each file as a member of its own.
func packOf(t fataler, files ...[]byte) []byte {
	draft := new(Memory)
	writer := NewWriter(draft, 1<<20)
	for i, data := range files {
		source := Source{Name: "f", Size: int64(len(data)), Modified: time.Unix(int64(i), 5), Data: bytes.NewReader(data)}
		err := writer.Add(context.Background(), fmt.Sprint(i), i, []Source{source}, func(int64) {})
		if err != nil {
			t.Fatal(err)
		}
	}
	if must(writer.Close()) != int64(len(draft.data)) {
		t.Fatal("Close gives another size than it wrote")
	}
	return draft.data
}

func reader(data []byte) (*Reader, error) {
	return NewReader("", bytes.NewReader(data), int64(len(data)))
}

// readAll gives a member's file, and the frames that were found damaged.
func readAll(r *Reader, member int) (data []byte, lost []int) {
	file := r.Members()[member].Files[0]
	content := must(r.Open(file, func(e *FrameError) { lost = append(lost, e.Frame) }))
	return must(io.ReadAll(io.NewSectionReader(content, 0, file.Size))), slices.Compact(lost)
}

func TestAnyFilesComeBackWholeAndInPieces(t *testing.T) {
	pool := noise(1, 300_000)
	piece := rapid.Custom(func(t *rapid.T) []byte {
		from := rapid.IntRange(0, len(pool)).Draw(t, "from")
		length := rapid.SampledFrom([]int{0, 1, 255, 256, 700, 5000, 65_536, 140_000}).Draw(t, "length")
		if rapid.IntRange(0, 5).Draw(t, "kind") == 0 {
			return bytes.Repeat(pool[:1+from%3], length/3)
		}
		return pool[from:min(from+length, len(pool))]
	})
	file := rapid.Map(rapid.SliceOfN(piece, 0, 4), func(pieces [][]byte) []byte { return slices.Concat(pieces...) })
	proptest.Check(t, func(t *rapid.T) {
		files := rapid.SliceOfN(file, 0, 3).Draw(t, "files")
		r := must(reader(packOf(t, files...)))
		err := r.Check(context.Background())
		if err != nil || len(r.Members()) != len(files) {
			t.Fatal(err, r.Members())
		}
		for i, want := range files {
			member := r.Members()[i]
			if member.Calls != i || !member.Files[0].Modified.Equal(time.Unix(int64(i), 5)) {
				t.Fatalf("member %d is %v", i, member)
			}
			from := rapid.IntRange(0, len(want)).Draw(t, "from")
			got := make([]byte, rapid.IntRange(0, len(want)+9).Draw(t, "length"))
			count, err := must(r.Open(member.Files[0], nil)).ReadAt(got, int64(from))
			if !bytes.Equal(got[:count], want[from:min(from+len(got), len(want))]) || errors.Is(err, io.EOF) != (count < len(got)) {
				t.Fatalf("%d bytes from %d differ: %v", count, from, err)
			}
		}
	})
}

func TestWhatRelativesShareIsStoredOnce(t *testing.T) {
	history := noise(1, 1<<20)
	files := [][]byte{history}
	for fork := range 20 {
		cut := len(history) - fork*30_001
		files = append(files, slices.Concat(noise(byte(10+fork), 100), history[:cut], noise(byte(50+fork), 900)))
	}
	data := packOf(t, files...)
	if most := len(history) + 20*1200; len(data) > most {
		t.Errorf("%d bytes, want at most %d", len(data), most)
	}
	var shares int64
	for _, member := range must(reader(data)).Members() {
		shares += member.Share
	}
	if missing := int64(len(data)) - shares; missing < -100 || missing > 100 {
		t.Errorf("the shares miss the size by %d bytes", missing)
	}
}

// counted counts the bytes that are read.
type counted struct {
	io.ReaderAt
	bytes atomic.Int64
}

func (c *counted) ReadAt(into []byte, offset int64) (int, error) {
	c.bytes.Add(int64(len(into)))
	return c.ReaderAt.ReadAt(into, offset)
}

func TestScatteredRepeatsDoNotMultiplyTheWorkOfReading(t *testing.T) {
	history := noise(1, 2*readerFrames*frameBytes)
	random := rand.New(rand.NewPCG(1, 1))
	var scattered []byte
	for len(scattered) < 1<<20 {
		scattered = append(scattered, history[random.IntN(len(history)-1000):][:1000]...)
	}
	data := packOf(t, history, scattered)
	source := &counted{ReaderAt: bytes.NewReader(data)}
	got, _ := readAll(must(NewReader("", source, int64(len(data)))), 1)
	most := int64(3*len(scattered) + (writerFrames+firstFarFrames)*frameBytes)
	if !bytes.Equal(got, scattered) || source.bytes.Load() > most {
		t.Errorf("reading %d bytes took %d of the pack, want at most %d", len(got), source.bytes.Load(), most)
	}
}

func TestAFlippedByteCostsOneFrameAtMostAndIsNamed(t *testing.T) {
	want := noise(1, 3*frameBytes)
	sound := packOf(t, want)
	table := must(reader(sound)).table
	framesFrom := int(table.framesStart)
	tablesFrom := len(sound) - framesFrom
	places := []int{framesFrom, framesFrom + int(table.frames[1].offset) + 1000, tablesFrom - 1}
	for at := 0; at < framesFrom; at += 5 {
		places = append(places, at)
	}
	for at := tablesFrom; at < len(sound); at += 7 {
		places = append(places, at)
	}
	for _, at := range places {
		damaged := slices.Clone(sound)
		damaged[at] ^= 0x10
		r := must(reader(damaged))
		got, lost := readAll(r, 0)
		expected := slices.Clone(want)
		for _, frame := range lost {
			clear(expected[(frame-1)*frameBytes:][:frameBytes])
		}
		if len(lost)+len(r.TableDamage()) != 1 || !bytes.Equal(got, expected) || r.Check(context.Background()) == nil {
			t.Fatalf("byte %d: lost frames %v, table %v", at, lost, r.TableDamage())
		}
	}
}

func TestAPackThatLosesEitherEndKeepsItsOtherFrames(t *testing.T) {
	want := noise(1, 3*frameBytes)
	sound := packOf(t, want)
	const sector = 4096
	for name, test := range map[string]struct {
		data  []byte
		frame int
	}{
		"start":     {slices.Concat(make([]byte, sector), sound[sector:]), 1},
		"end":       {slices.Concat(sound[:len(sound)-sector], make([]byte, sector)), 3},
		"cut short": {sound[:len(sound)-sector], 3},
	} {
		got, lost := readAll(must(reader(test.data)), 0)
		if !slices.Equal(lost, []int{test.frame}) || !bytes.Contains(got, want[frameBytes:2*frameBytes]) {
			t.Errorf("%s: lost frames %v", name, lost)
		}
	}
}

func TestATableIsDecodedOnceForAllWhoOpenItsPack(t *testing.T) {
	open := func(name string, data []byte) *table {
		return must(NewReader(name, bytes.NewReader(data), int64(len(data)))).table
	}
	data := packOf(t, noise(1, 100))
	first := open("large", data)
	for other := range 100 {
		open(fmt.Sprint(other), data)
	}
	if open("large", data) != first || open("large", packOf(t, noise(2, 100))) == first {
		t.Error("the table is decoded again, or is kept for a pack that has changed")
	}
}

// withTable makes a pack whose checksums vouch for whatever it is given.
func withTable(frames, plainTable []byte) []byte {
	packed := newRun(nil).encoder.EncodeAll(plainTable, nil)
	l := label{Offset: labelBytes, Packed: int64(len(packed)), Length: int64(len(plainTable)), Digest: digestOf(packed)}
	return slices.Concat(l.encode(), packed, frames, l.encode())
}

func TestAFrameThatInflatesPastItsLimitIsRefused(t *testing.T) {
	bomb := newRun(nil).encoder.EncodeAll(make([]byte, mostFrameBytes+1), nil)
	claiming := func(length int64) []byte {
		file := File{Size: length, extents: encodeExtents([]extent{{length: length}})}
		only := frame{packed: int64(len(bomb)), length: length, checksum: checksum(bomb)}
		return withTable(bomb, (&table{frames: []frame{only}, members: []Member{{Files: []File{file}}}}).encode())
	}
	_, err := reader(claiming(mostFrameBytes + 1))
	if !errors.Is(err, errTable) {
		t.Errorf("a frame that says so: %v", err)
	}
	_, lost := readAll(must(reader(claiming(1000))), 0)
	if len(lost) != 1 {
		t.Error("a frame that claims to be small was inflated")
	}
}

func TestAPackOfALaterVersionIsRefusedByName(t *testing.T) {
	later := label{}.encode()
	later[len(magic)]++
	fields := later[:len(later)-4]
	sum := checksum(fields)
	_, err := reader(append(fields, byte(sum), byte(sum>>8), byte(sum>>16), byte(sum>>24)))
	if err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Error(err)
	}
}

// FuzzReader gives the reader any frames and any table, under checksums that match.
func FuzzReader(f *testing.F) {
	text := bytes.Repeat(noise(1, 400), 3)
	sound := packOf(f, text, text[100:])
	t := must(reader(sound)).table
	f.Add(sound[t.framesStart:][:t.frames[0].packed], t.encode())
	f.Add(sound, []byte{})
	f.Fuzz(func(t *testing.T, frames, plainTable []byte) {
		for _, data := range [][]byte{frames, withTable(frames, plainTable)} {
			r, err := reader(data)
			if err != nil {
				continue
			}
			for _, member := range r.Members() {
				for _, file := range member.Files {
					content, err := r.Open(file, func(*FrameError) {})
					if err != nil {
						continue
					}
					start := make([]byte, min(file.Size, 1<<16))
					_, err = content.ReadAt(start, 0)
					if err != nil {
						t.Fatalf("a file that opens cannot be read: %v", err)
					}
				}
			}
		}
	})
}
