/* Included before a learner's C or C++. It declares only names that start with queens_ or QUEENS_. */
#ifdef __cplusplus
extern "C" {
#endif
extern int queens_site, queens_widest, queens_whole;
int queens_n(void);
unsigned queens_seed(void);
void queens_begin(int site);
int queens_end(void);
void queens_leave(int *site);
void queens_printed(void);
void queens_put(const char *text);
void queens_name(const char *name, const volatile void *address, int depth);
void queens_whole_number(long long value);
void queens_real(double value);
void queens_text(const char *text, long length);
void queens_characters(const char *cells, long length);
void queens_fail(const char *what);
long queens_length(const volatile void *start, long bytes, long each);
long queens_shown(long length, long width);
void *queens_allocate(__SIZE_TYPE__ count, __SIZE_TYPE__ each);
void queens_free(void *block);
#ifdef __cplusplus
}
#define QUEENS_IS_ARRAY(x) (sizeof(x) != sizeof(void *) || (const void *)&(x) == (const void *)(x))
#else
#define QUEENS_IS_ARRAY(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__(&(x)[0])))
#endif

/* A pointer's length is known if it points at the start of an array that has been seen. */
#define QUEENS_LENGTH(x) queens_length((x), QUEENS_IS_ARRAY(x) ? (long)sizeof(x) : 0, sizeof((x)[0]))
#define QUEENS_NUMBER(x) ((__typeof__(x))0.5 == 0.5 ? queens_real(x) : queens_whole_number(x))
#define QUEENS_LIST(x, length, i, ...) do { \
    long i, i##_end = length; \
    queens_put(i##_end < 0 ? "null" : "["); \
    for (i = 0; i < i##_end; i++) { if (i) queens_put(","); __VA_ARGS__; } \
    if (i##_end >= 0) queens_put("]"); \
  } while (0)
#define QUEENS_NUMBER1(x) \
  QUEENS_LIST(x, queens_shown(QUEENS_LENGTH(x), 0), queens_i, QUEENS_NUMBER((x)[queens_i]))
#define QUEENS_ROWS(x, ...) do { \
    long queens_rows = QUEENS_LENGTH(x); \
    if (queens_rows > 0) queens_rows = queens_shown(queens_rows, QUEENS_LENGTH((x)[0])); \
    QUEENS_LIST(x, queens_rows, queens_j, __VA_ARGS__); \
  } while (0)
#define QUEENS_NUMBER2(x) QUEENS_ROWS(x, QUEENS_NUMBER1((x)[queens_j]))
#define QUEENS_CHAR(x) queens_whole_number(x)
#define QUEENS_CHAR1(x) queens_characters((const char *)(x), queens_shown(QUEENS_LENGTH(x), 0))
#define QUEENS_CHAR2(x) QUEENS_ROWS(x, QUEENS_CHAR1((x)[queens_j]))

#ifdef __cplusplus
namespace queens_ {
/* Of the overloads that compile, that with the highest rank is chosen. */
template <int R> struct rank : rank<R - 1> {};
template <> struct rank<0> {};
template <class T> void write(const T &value);
inline void write(char value) { value < ' ' ? queens_whole_number(value) : queens_text(&value, 1); }
template <class T> struct is_number { enum { no }; };
#define QUEENS_IS_NUMBER(T) template <> struct is_number<T> { typedef long yes; };
QUEENS_IS_NUMBER(bool) QUEENS_IS_NUMBER(signed char) QUEENS_IS_NUMBER(unsigned char)
QUEENS_IS_NUMBER(short) QUEENS_IS_NUMBER(unsigned short) QUEENS_IS_NUMBER(int)
QUEENS_IS_NUMBER(unsigned) QUEENS_IS_NUMBER(long) QUEENS_IS_NUMBER(unsigned long)
QUEENS_IS_NUMBER(long long) QUEENS_IS_NUMBER(unsigned long long)
QUEENS_IS_NUMBER(float) QUEENS_IS_NUMBER(double)

/* The number of items in a row: 0 for a single value, and -2 for a row of rows. */
template <class T> long width(const T &, rank<0>) { return 0; }
template <class T> auto width(const T &row, rank<1>) -> decltype((long)row.size()) { return row.size(); }
template <class T> auto width(const T &row, rank<2>) -> decltype((long)row.begin()->size()) {
  return row.size() && row.begin()->size() > 1 ? -2 : (long)row.size();
}

template <class T> void items(const T &list) {
  long count = 0, most = 0;
  queens_put("[");
  for (const auto &item : list) {
    if (!count) most = queens_shown(1L << 30, width(item, rank<2>()));
    if (count == most) break;
    if (count++) queens_put(",");
    write(item);
  }
  queens_put("]");
}

template <class T> void show(const T &, rank<0>) { queens_put("null"); }
template <class T> auto show(const T &value, rank<1>) -> decltype(value.begin(), void()) { items(value); }
template <class T> auto show(const T &value, rank<1>) -> decltype(value.c.begin(), void()) { items(value.c); }
template <class T, __SIZE_TYPE__ L> void show(const T (&value)[L], rank<1>) { items(value); }
template <class T> auto show(const T &value, rank<1>) -> decltype(value.second, void()) {
  queens_put("["); write(value.first); queens_put(","); write(value.second); queens_put("]");
}
template <class T> auto show(const T &value, rank<1>) -> decltype(value.to_ullong(), void()) {
  queens_put("[");
  for (long at = 0; at < queens_shown(value.size(), 0); at++) queens_put(&",0\0,1"[3 * value[at] + !at]);
  queens_put("]");
}
template <class T> auto show(const T &value, rank<2>) -> decltype(value.count(0) + *value.begin(), void()) {
  queens_put("{\"set\":"); items(value); queens_put("}");
}
template <class T> auto show(const T &value, rank<3>) -> decltype(queens_text(value.c_str(), 0)) {
  queens_text(value.c_str(), value.size());
}
template <class T, class = typename is_number<T>::yes> void show(const T &value, rank<4>) { QUEENS_NUMBER(value); }
template <class T> auto show(const T *const &value, rank<4>) -> decltype(typename is_number<T>::yes(), void()) {
  QUEENS_NUMBER1(value);
}
template <class T> void write(const T &value) { show(value, rank<4>()); }

template <class T> void variable(const char *name, const T &value) {
  queens_name(name, sizeof(T) > sizeof(long long) ? __builtin_addressof(value) : 0, 3);
  write(value);
}

struct random_device {
  typedef unsigned result_type;
  static constexpr unsigned min() { return 0; }
  static constexpr unsigned max() { return ~0u; }
  unsigned operator()() { return queens_seed(); }
};
}
#endif
