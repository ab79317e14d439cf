// SQL with H2, and a trigger that is written in C#.
using HeapBridge;

int updates = args is [var count] ? int.Parse(count) : 1000;

Jvm.Start(new JvmOptions { ClassPath = ["/usr/share/java/h2.jar"] });

// H2 makes its triggers by class name.
long turnover = 0;
JavaPeer.Register<BalanceTrigger>(
    "bank.BalanceTrigger", () => new BalanceTrigger(change => turnover += Math.Abs(change)), "org.h2.api.Trigger");

JavaObject connection = JavaClass.For("java.sql.DriverManager").Call<JavaObject>("getConnection", "jdbc:h2:mem:bank");
using var open = connection.Closing();

Execute("create table account (owner varchar primary key, balance bigint, changes int default 0)");
Execute("insert into account (owner, balance) values ('Ada', 100), ('Grace', 100)");
Execute("create trigger check_balance before update on account for each row call 'bank.BalanceTrigger'");

for (int i = 0; i < updates; i++)
{
    Deposit("Ada", i % 2 == 0 ? 10 : -10);
}

try
{
    Deposit("Grace", -250);
}
catch (JavaException failure) when (failure.InnerException is OverdraftException overdraft)
{
    Console.WriteLine($"Refused: {overdraft.Owner} is {overdraft.Shortfall} short.");
}

JavaObject rows = connection.Call<JavaObject>("createStatement")
    .Call<JavaObject>("executeQuery", "select * from account order by owner");
while (rows.Call<bool>("next"))
{
    Console.WriteLine(
        $"{rows.Call<string>("getString", "owner")} has {rows.Call<long>("getLong", "balance")} "
        + $"after {rows.Call<int>("getInt", "changes")} changes.");
}

Console.WriteLine($"The trigger saw {turnover} change hands.");

void Deposit(string owner, long amount) =>
    Execute("update account set balance = balance + ? where owner = ?", amount, owner);

void Execute(string sql, params object[] values)
{
    JavaObject statement = connection.Call<JavaObject>("prepareStatement", sql);
    using var scope = statement.Closing();
    for (int i = 0; i < values.Length; i++)
    {
        statement.Call("setObject", i + 1, values[i]);
    }

    statement.Call("execute");
}
