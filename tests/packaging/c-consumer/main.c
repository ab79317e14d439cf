/* Starts a JVM and a bridge, which needs the installed jar, and passes a Java string through a peer. */
#include <heapbridge/heapbridge.h>
#include <stdio.h>
#include <stdlib.h>

static void check(heapbridge_status status) {
  if (status != HEAPBRIDGE_OK) {
    fprintf(stderr, "%s\n", heapbridge_last_error());
    exit(EXIT_FAILURE);
  }
}

int main(void) {
  JavaVM* vm = NULL;
  JNIEnv* env = NULL;
  heapbridge_bridge* bridge = NULL;
  check(heapbridge_jvm_start(NULL, &vm));
  check(heapbridge_jvm_attach(vm, &env));
  check(heapbridge_create(env, &bridge));

  heapbridge_peer peer = 0;
  jobject text = NULL;
  check(
      heapbridge_peer_create(bridge, env, (*env)->NewStringUTF(env, "from Java"), HEAPBRIDGE_WRAPPER, &peer));
  check(heapbridge_peer_object(bridge, env, peer, &text));
  const char* characters = (*env)->GetStringUTFChars(env, text, NULL);
  puts(characters);
  (*env)->ReleaseStringUTFChars(env, text, characters);

  heapbridge_destroy(bridge, env);
  return EXIT_SUCCESS;
}
