// The part of libcurl's stable ABI that LiveServices calls. Swift's toolchain needs the library
// but not its headers, so declaring it here lets the package build with nothing else installed.
#include <stddef.h>
#include <stdint.h>

typedef struct CurlHandle CurlHandle;
typedef struct CurlMulti CurlMulti;
typedef struct CurlList CurlList;

// An option's number gives its type: from 0 a long, 10000 a pointer, 20000 a function.
typedef enum {
  CURLOPT_NOPROGRESS = 43,
  CURLOPT_NOBODY = 44,
  CURLOPT_POSTFIELDSIZE = 60,
  CURLOPT_FRESH_CONNECT = 74,
  CURLOPT_FORBID_REUSE = 75,
  CURLOPT_HTTP_VERSION = 84,
  CURLOPT_NOSIGNAL = 99,
  CURLOPT_MAXFILESIZE = 114,
  CURLOPT_SUPPRESS_CONNECT_HEADERS = 265,
  CURLOPT_WRITEDATA = 10001,
  CURLOPT_URL = 10002,
  CURLOPT_PROXY = 10004,
  CURLOPT_USERAGENT = 10018,
  CURLOPT_HTTPHEADER = 10023,
  CURLOPT_HEADERDATA = 10029,
  CURLOPT_CUSTOMREQUEST = 10036,
  CURLOPT_XFERINFODATA = 10057,
  CURLOPT_CAINFO = 10065,
  CURLOPT_CAPATH = 10097,
  CURLOPT_ACCEPT_ENCODING = 10102,
  CURLOPT_COPYPOSTFIELDS = 10165,
  CURLOPT_PROXY_CAINFO = 10246,
  CURLOPT_PROXY_CAPATH = 10247,
  CURLOPT_WRITEFUNCTION = 20011,
  CURLOPT_HEADERFUNCTION = 20079,
  CURLOPT_XFERINFOFUNCTION = 20219,
} CURLoption;

typedef enum {
  CURLINFO_RESPONSE_CODE = 0x200002,
  CURLINFO_SSL_VERIFYRESULT = 0x20000D,
  CURLINFO_HTTP_CONNECTCODE = 0x200016,
  CURLINFO_OS_ERRNO = 0x200019,
} CURLINFO;

typedef enum {
  CURLE_OK = 0,
  CURLE_UNSUPPORTED_PROTOCOL = 1,
  CURLE_FAILED_INIT = 2,
  CURLE_URL_MALFORMAT = 3,
  CURLE_COULDNT_RESOLVE_PROXY = 5,
  CURLE_COULDNT_RESOLVE_HOST = 6,
  CURLE_COULDNT_CONNECT = 7,
  CURLE_PARTIAL_FILE = 18,
  CURLE_SSL_CONNECT_ERROR = 35,
  CURLE_GOT_NOTHING = 52,
  CURLE_SEND_ERROR = 55,
  CURLE_RECV_ERROR = 56,
  CURLE_PEER_FAILED_VERIFICATION = 60,
  CURLE_FILESIZE_EXCEEDED = 63,
  CURLE_SEND_FAIL_REWIND = 65,
  CURLE_SSL_CACERT_BADFILE = 77,
  CURLE_PROXY = 97,
} CURLcode;

#define CURL_GLOBAL_ALL 3L
#define CURL_HTTP_VERSION_1_1 2L

typedef struct {
  int kind;
  CurlHandle *handle;
  union { void *unused; CURLcode result; } data;
} CurlMessage;

CURLcode curl_global_init(long flags);
CurlHandle *curl_easy_init(void);
void curl_easy_cleanup(CurlHandle *handle);
const char *curl_easy_strerror(CURLcode code);
CURLcode curl_easy_setopt(CurlHandle *handle, CURLoption option, ...);
CURLcode curl_easy_getinfo(CurlHandle *handle, CURLINFO info, ...);
CurlMulti *curl_multi_init(void);
int curl_multi_cleanup(CurlMulti *multi);
int curl_multi_add_handle(CurlMulti *multi, CurlHandle *handle);
int curl_multi_remove_handle(CurlMulti *multi, CurlHandle *handle);
int curl_multi_perform(CurlMulti *multi, int *running);
int curl_multi_poll(CurlMulti *multi, void *extra, unsigned count, int milliseconds, int *ready);
CurlMessage *curl_multi_info_read(CurlMulti *multi, int *left);
CurlList *curl_slist_append(CurlList *list, const char *line);
void curl_slist_free_all(CurlList *list);

// Swift cannot call a variadic function, so each type of argument has a wrapper.
typedef size_t (*CurlReceiver)(const char *bytes, size_t one, size_t count, void *context);
typedef int (*CurlProgress)(void *context, int64_t, int64_t, int64_t, int64_t);

static inline void curl_set_long(CurlHandle *handle, CURLoption option, long value) {
  curl_easy_setopt(handle, option, value);
}
static inline void curl_set_pointer(CurlHandle *handle, CURLoption option, const void *value) {
  curl_easy_setopt(handle, option, value);
}
static inline void curl_set_receiver(CurlHandle *handle, CURLoption option, CurlReceiver value) {
  curl_easy_setopt(handle, option, value);
}
static inline void curl_set_progress(CurlHandle *handle, CurlProgress value) {
  curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, value);
}
static inline long curl_get_long(CurlHandle *handle, CURLINFO info) {
  long value = 0;
  curl_easy_getinfo(handle, info, &value);
  return value;
}
