// An RxJava pipeline whose every step is a C# lambda, on Java's threads.
using HeapBridge;

int sensors = args is [var count] ? int.Parse(count) : 1000;

Jvm.Start(new JvmOptions { ClassPath = ["/usr/share/java/rxjava.jar", "/usr/share/java/reactive-streams.jar"] });

JavaClass flowable = JavaClass.For("io.reactivex.rxjava3.core.Flowable");
JavaObject pool = JavaClass.For("io.reactivex.rxjava3.schedulers.Schedulers").Call<JavaObject>("computation");

int faults = 0;
JavaObject total = flowable.Call<JavaObject>("range", 0, sensors)
    .Call<JavaObject>("flatMap", (int id) => PeaksOf(new Sensor(id)), 4)
    .Call<JavaObject>("reduce", 0L, (long sum, int peak) => sum + peak);

long sumOfPeaks = await total.Call<JavaObject>("toCompletionStage").AsTask<long>();
Console.WriteLine($"{sensors} sensors, {faults} of them faulty, had peaks that add up to {sumOfPeaks}.");

// The sensor holds its Java pipeline, whose lambdas hold the sensor: a cycle across both heaps, for each sensor.
JavaObject PeaksOf(Sensor sensor) => sensor.Peaks = flowable.Call<JavaObject>("range", 0, Sensor.Windows)
    .Call<JavaObject>("subscribeOn", pool)
    .Call<JavaObject>("map", (int window) => sensor.PeakOf(window))
    .Call<JavaObject>("filter", (int peak) => peak > 0)
    .Call<JavaObject>("doOnError", (Exception _) => Interlocked.Increment(ref faults))
    .Call<JavaObject>("onErrorComplete", (Exception error) => error is IOException);
