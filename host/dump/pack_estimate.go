package dump

import (
	"context"

	"github.com/dsh-retake/dsh-retake/host/dump/pack"
)

// The sample from which the packed size is estimated: the starts of the files of a few members of a few families.
const (
	sampledFamilies = 8
	sampledMembers  = 3
	sampledBytes    = 1 << 20
)

// ratio is how much some bytes took once packed.
type ratio struct{ plain, packed int64 }

func (r ratio) of(plain int64) int64 {
	return int64(float64(plain) * float64(r.packed) / float64(max(r.plain, 1)))
}

func (s *folderStore) PackedSize(ctx context.Context, ids []string) (size int64, err error) {
	families := s.families(ids)
	var total int64
	for _, f := range families {
		total += f.bytes
	}
	// Each sample stands for an equal share of the bytes, so a large family is the likelier to be taken.
	var passed, represented int64
	for _, f := range families {
		passed += f.bytes
		if passed-represented < total/sampledFamilies && passed < total {
			continue
		}
		sampled, err := s.sample(ctx, f)
		if err != nil {
			return 0, err
		}
		size += sampled.of(passed - represented)
		represented = passed
	}
	return size, nil
}

// sample estimates one family. Its first member has nothing to share, and the next few stand for all the others.
func (s *folderStore) sample(ctx context.Context, f family) (ratio, error) {
	draft := new(pack.Memory)
	writer := pack.NewWriter(draft, sampledMembers*sampledBytes)
	var plain []int64
	for _, id := range f.ids[:min(len(f.ids), sampledMembers)] {
		added, err := s.addSample(ctx, writer, id)
		if err != nil {
			return ratio{}, err
		}
		plain = append(plain, added)
	}
	size, err := writer.Close()
	if err != nil {
		return ratio{}, err
	}
	written, err := pack.NewReader("", draft, size)
	if err != nil {
		return ratio{}, err
	}
	members := written.Members()
	first := ratio{plain[0], members[0].Share}
	var others ratio
	for i, member := range members[1:] {
		others = ratio{others.plain + plain[i+1], others.packed + member.Share}
	}
	firstBytes := min(statFolder(s.dir(f.ids[0])).bytes, f.bytes)
	return ratio{f.bytes, first.of(firstBytes) + others.of(f.bytes-firstBytes)}, nil
}

func (s *folderStore) addSample(ctx context.Context, writer *pack.Writer, id string) (added int64, err error) {
	files := openSessionFiles(s.dir(id), ignoreDamage)
	defer files.close()
	sources, err := files.sources()
	if err != nil {
		return 0, err
	}
	for i := range sources {
		sources[i].Size = min(sources[i].Size, sampledBytes)
	}
	err = writer.Add(ctx, id, 0, sources, func(bytes int64) { added += bytes })
	return added, err
}
