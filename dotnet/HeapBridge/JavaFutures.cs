using System.Runtime.CompilerServices;

namespace HeapBridge;

/// <summary><c>await</c> on a <c>CompletableFuture</c>, or any other <c>CompletionStage</c>.</summary>
public static class JavaFutures
{
    /// <summary>
    /// A task that ends as the future does: with its value, converted as by <see cref="JavaObject.Call{T}"/>; with the
    /// exception that failed it; or cancelled. No thread waits meanwhile, and no continuation runs on Java's thread.
    /// </summary>
    /// <param name="future">A <c>CompletionStage</c>.</param>
    /// <param name="cancellationToken">Cancels the task, and the future too if it is a <c>Future</c>.</param>
    /// <exception cref="InvalidCastException">It is not a <c>CompletionStage</c>.</exception>
    public static Task<T> AsTask<T>(this JavaObject future, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(future);
        if (!future.IsInstanceOf("java.util.concurrent.CompletionStage"))
        {
            throw new InvalidCastException($"A {future.Call<JavaClass>("getClass")} is not a CompletionStage.");
        }

        var source = new TaskCompletionSource<T>(TaskCreationOptions.RunContinuationsAsynchronously);
        var listener = new Listener(outcome => Complete(source, outcome));
        JavaClass.For("heapbridge.calls.Outcome").Call("report", future, listener);
        if (cancellationToken.CanBeCanceled && future.As<JavaObject>() is var own)
        {
            // On a wrapper of its own, since the caller may dispose theirs. Unregistering lets a long-lived token go.
            CancellationTokenRegistration registration =
                cancellationToken.Register(() => Cancel(source, own, cancellationToken));
            source.Task.ContinueWith(_ => registration.Unregister(), TaskScheduler.Default);
        }

        return source.Task;
    }

    /// <summary>Lets <c>await</c> take a future as it is. Strings and boxes are converted.</summary>
    /// <inheritdoc cref="AsTask" path="/exception"/>
    public static TaskAwaiter<object> GetAwaiter(this JavaObject future) => future.AsTask<object>().GetAwaiter();

    private static void Complete<T>(TaskCompletionSource<T> source, JavaObject outcome)
    {
        try
        {
            if (outcome.Call<bool>("isCancelled"))
            {
                source.TrySetCanceled();
            }
            else
            {
                source.TrySetResult(outcome.Call<T>("get"));
            }
        }
        catch (Exception failure)
        {
            source.TrySetException(failure);
        }
    }

    private static void Cancel<T>(TaskCompletionSource<T> source, JavaObject future, CancellationToken token)
    {
        if (source.TrySetCanceled(token))
        {
            JavaClass.For("heapbridge.calls.Outcome").Call("cancel", future);
        }
    }

    private sealed class Listener(Action<JavaObject> complete) : JavaPeer("java.util.function.Consumer")
    {
        public void Accept(JavaObject outcome)
        {
            using (outcome)
            {
                complete(outcome);
            }
        }
    }
}
