#include "analyzer/input/text_source.h"

#include <zlib.h>

#include <algorithm>
#include <boost/nowide/utf/convert.hpp>
#include <functional>
#include <utility>

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kBlock = std::size_t{64} << 10;

}  // namespace

std::size_t TextSource::Backlog::drain(std::span<char> into) {
  const std::size_t count = rest().copy(into.data(), into.size());
  taken += count;
  return count;
}

template <typename Read>
bool TextSource::Backlog::fill(std::size_t wanted, const Read& read) {
  while (rest().size() < wanted) {
    bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(std::exchange(taken, 0)));
    const std::size_t kept = bytes.size();
    bytes.resize(kept + kBlock);
    bytes.resize(kept + read(std::span(bytes).subspan(kept)));
    if (bytes.size() == kept) return false;
  }
  return true;
}

TextSource::TextSource(File file, ReadHook hook) : file_(std::move(file)), hook_(std::move(hook)) {
  raw_.fill(4, std::bind_front(&TextSource::read_file, this));
  if (raw_.rest().starts_with("PK\3\4")) throw InputError(name() + " is a zip archive; unpack it first");
  if (raw_.rest().starts_with("\x1f\x8b")) {
    inflater_ = {new z_stream{}, [](z_stream* stream) {
                   inflateEnd(stream);
                   delete stream;
                 }};
    if (inflateInit2(inflater_.get(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  inflated_.fill(2, std::bind_front(&TextSource::read_inflated, this));
  if (inflated_.rest().starts_with("\xff\xfe")) encoding_ = Encoding::kUtf16Little;
  if (inflated_.rest().starts_with("\xfe\xff")) encoding_ = Encoding::kUtf16Big;
}

std::size_t TextSource::read(std::span<char> into) {
  if (encoding_ != Encoding::kUtf8) return read_converted(into);
  return inflated_.rest().empty() ? read_inflated(into) : inflated_.drain(into);
}

std::size_t TextSource::read_file(std::span<char> into) {
  if (hook_) hook_(file_, last_read_);
  return last_read_ = file_.read_some(into);
}

std::size_t TextSource::read_inflated(std::span<char> into) {
  if (!inflater_) return raw_.rest().empty() ? read_file(into) : raw_.drain(into);
  z_stream& stream = *inflater_;
  stream.next_out = reinterpret_cast<Bytef*>(into.data());
  stream.avail_out = static_cast<uInt>(into.size());
  while (stream.avail_out == into.size()) {
    if (!raw_.fill(1, std::bind_front(&TextSource::read_file, this))) {
      if (stream.total_in == 0) return 0;
      throw InputError(name() +
                       " is a gzip file that was cut short; to read what is there, pipe in gzip -dc");
    }
    stream.next_in = reinterpret_cast<Bytef*>(raw_.bytes.data() + raw_.taken);
    stream.avail_in = static_cast<uInt>(raw_.rest().size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    raw_.taken = raw_.bytes.size() - stream.avail_in;
    if (status == Z_STREAM_END) {
      inflateReset(&stream);  // Another member may follow.
    } else if (status != Z_OK) {
      throw InputError(name() + " is a damaged gzip file");
    }
  }
  return into.size() - stream.avail_out;
}

std::size_t TextSource::read_converted(std::span<char> into) {
  const std::size_t high = encoding_ == Encoding::kUtf16Big ? 0 : 1;
  const auto unit_at = [&](std::size_t index) {
    const char* bytes = inflated_.rest().data() + 2 * index;
    return static_cast<char16_t>(static_cast<unsigned char>(bytes[high]) << 8 |
                                 static_cast<unsigned char>(bytes[1 - high]));
  };
  const auto opens_pair = [&](std::size_t index) { return (unit_at(index) & 0xfc00) == 0xd800; };
  const auto more = std::bind_front(&TextSource::read_inflated, this);
  if (!inflated_.fill(2, more) || (opens_pair(0) && !inflated_.fill(4, more))) return 0;

  std::size_t count = std::min(inflated_.rest().size() / 2, into.size() / 3);
  if (count > 1 && opens_pair(count - 1)) --count;
  std::u16string units(count, u'\0');
  for (std::size_t i = 0; i < count; ++i) units[i] = unit_at(i);
  inflated_.taken += 2 * count;
  return boost::nowide::utf::convert_string<char>(units.data(), units.data() + count)
      .copy(into.data(), into.size());
}

}  // namespace heapbridge::analyzer
